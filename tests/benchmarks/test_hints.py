from benchmarks.hints import table, verdicts
from mining.solving.ablate import AblationReport, AblationRow
from reasoner.scoring import Percent


def report(*rows):
    return AblationReport(
        400,
        tuple(
            AblationRow(name, Percent(score, 0, 100), None, 9, 2, seconds, 0, 0.0, 0, 0, name)
            for name, score, seconds in rows
        ),
    )


def test_each_target_is_judged_against_the_row_without_hints():
    near = report(("no-hints", 40, 2.0), ("hints", 42.75, 2.0), ("hints-half-effort", 40, 1.1))
    assert list(verdicts(near).values()) == [True, False, True, False]
    met = report(("no-hints", 40, 2.0), ("hints", 43, 2.0), ("hints-half-effort", 40, 1.0))
    assert all(verdicts(met).values())


def test_the_table_has_a_line_for_each_row():
    _, line = table(report(("no-hints", 40, 2.0)))
    assert " ".join(line.split()) == "no-hints 40.0 (0.0 to 100.0) 2.00 0 2 of 9"

from benchmarks.hints import table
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


def test_the_table_has_a_line_for_each_row():
    _, line = table(report(("no-hints", 40, 2.0)))
    assert " ".join(line.split()) == "no-hints 40.0 (0.0 to 100.0) 2.00 0 2 of 9"

import pickle
from dataclasses import replace

import pytest

from dsl.task import Pair
from mining.chunks import update_chunks
from mining.clusters import exclude
from mining.retrieval import Retriever, ancestry, similarity
from mining.retrieval.packing import tokens_of
from mining.retrieval.relevance import ingredients_of
from mining.store import Change, Drop
from mining.store.rows.retrieval import ProfileRow
from mining.store.rows.tasks import TaskRow
from reasoner.effort import Effort
from reasoner.hints import Hints, PatternChance, Tactic
from reasoner.llm_solvers.context import hints_text
from tests.support.retrieval import (
    ADVICE,
    RULES,
    one_of_each,
    program_for,
    solved,
    store_with,
    stored,
    task_for,
    task_of,
    transformed,
)
from tests.support.tasks import noise

NEW = task_for("fill", 9)


@pytest.fixture(scope="module")
def retriever(tmp_path_factory):
    store = store_with(tmp_path_factory.mktemp("store"), *one_of_each(0), *one_of_each(1))
    update_chunks(store)
    snapshot = pickle.dumps(Retriever.load(store))
    store.path.unlink()
    return pickle.loads(snapshot)


def leads(hints):
    return [lead.source for lead in hints.leads]


@pytest.mark.parametrize("rule", RULES)
def test_tasks_with_the_same_rule_come_first(retriever, rule):
    hints = retriever.hints(task_for(rule, 9).puzzle)
    assert set(hints.sources[:2]) == {f"{rule}0", f"{rule}1"}
    wanted = program_for(rule).functions
    assert set(hints.functions[: len(wanted)]) == set(wanted)


def test_a_hint_is_a_worked_example_with_its_reasons(retriever):
    hints = retriever.hints(NEW.puzzle, threshold=0)
    best = hints.items[0]
    assert best.program.run(best.pair.input) == best.pair.output
    assert (best.tactics, best.steps) == ((ADVICE["fill"],), ("Do the fill.",))
    assert [chunk.name for chunk in best.chunks] == ["apply_fill"]
    assert any("its program reproduces" in reason for reason in best.reasons)
    assert any(reason.startswith("in both tasks") for reason in best.reasons)
    assert hints.leads[0].calls == ("apply_fill(I)",)
    assert (len(hints.items), len(hints.leads), hints.withheld) == (3, 10, 0)


def test_unlikely_hints_are_left_out_but_stay_among_the_leads(retriever):
    hints = retriever.hints(NEW.puzzle, k=10)
    assert set(hints.sources) == {"fill0", "fill1"}
    chances = [lead.probability for lead in hints.leads]
    assert chances == sorted(chances, reverse=True)
    assert (len(chances), chances[1] > 0.9, chances[2] < 0.3) == (10, True, True)


def test_a_pattern_that_explains_every_change_is_certain(retriever):
    assert PatternChance("cavity_fill", 1.0) in retriever.hints(NEW.puzzle).patterns


def test_a_pattern_that_explains_little_and_has_no_record_is_left_out(retriever):
    scrawled = [
        Pair(one.input, (noise(n, 1, 11)[0], *one.output[1:])) for n, one in enumerate(NEW.train)
    ]
    puzzle = task_of(scrawled).puzzle
    assert "cavity_fill" in [one.pattern for one in retriever.hints(puzzle, threshold=0).patterns]
    assert retriever.hints(puzzle).patterns == ()


def test_work_is_counted_the_same_every_time(retriever):
    first, second = retriever.hints(NEW.puzzle), retriever.hints(NEW.puzzle)
    assert first == second
    assert first.work > 0


def test_huge_grids_leave_most_of_the_effort_to_the_search(retriever):
    pairs = [Pair(noise(n, 80, 80), noise(-n, 80, 80)) for n in range(1, 5)]
    assert retriever.hints(task_of(pairs).puzzle).work < Effort.QUICK.work / 4


@pytest.mark.parametrize("tokens", [1, 500, 1100, 6000])
def test_hints_fit_their_budget(retriever, tokens):
    hints = retriever.hints(NEW.puzzle, k=5, tokens=tokens, threshold=0)
    assert len(hints.items) == {1: 0, 500: 1, 1100: 2, 6000: 5}[tokens]
    assert len(hints_text(hints)) / 3 <= sum(map(tokens_of, hints.items)) <= tokens


def test_a_store_with_copies_gives_the_very_hints_of_one_without(tmp_path):
    copies = [NEW, transformed(NEW, turns=1, colors=range(9, -1, -1))]
    clean = Retriever.load(store_with(tmp_path, *one_of_each(), name="clean"))
    leaky = Retriever.load(
        store_with(tmp_path, *one_of_each(), *(solved(copy, "fill") for copy in copies))
    )
    for ask in (lambda r: r.hints(NEW.puzzle), lambda r: r.random_hints(NEW.puzzle, 1)):
        assert ask(leaky) == replace(ask(clean), withheld=2)


def test_a_program_found_with_a_tasks_hints_is_withheld_from_it(tmp_path):
    heir = solved(task_for("crop", 5), "crop", "search", hints=(NEW.id,))
    heirs_heir = solved(task_for("scale", 5), "scale", "openai:gpt", hints=("crop5", "mirror0"))
    rows = (*one_of_each(origin="search"), solved(NEW, "fill"), heir, heirs_heir)
    hints = Retriever.load(store_with(tmp_path, *rows)).hints(NEW.puzzle)
    assert hints.withheld == 3
    assert sorted(leads(hints)) == sorted(f"{rule}0" for rule in RULES)


def test_excluding_a_task_does_not_free_what_descends_from_it(tmp_path):
    heir = solved(task_for("crop", 5), "crop", "search", hints=(NEW.id,))
    heirs_heir = solved(task_for("scale", 5), "scale", "search", hints=("crop5",))
    store = store_with(tmp_path, *one_of_each(), solved(NEW, "fill"), heir, heirs_heir)
    exclude(tasks=[NEW.id, "crop5"], db=store)
    hints = Retriever.load(store).hints(NEW.puzzle)
    assert (hints.withheld, "scale5" in leads(hints)) == (1, False)


def test_debts_are_followed_through_a_chain_of_other_stores(tmp_path):
    heir = solved(task_for("crop", 5), "crop", "search", hints=(NEW.id,))
    first = store_with(tmp_path, solved(NEW, "fill"), heir, name="first")
    borrowed = solved(task_for("scale", 5), "scale", "search", hints=("crop5",))
    second = store_with(tmp_path, ancestry(first), borrowed, name="second")
    again = solved(task_for("mirror", 5), "mirror", "search", hints=("scale5",))
    third = store_with(tmp_path, *one_of_each(), ancestry(second), again, name="third")
    assert Retriever.load(second).hints(NEW.puzzle) == Hints(withheld=1)
    hints = Retriever.load(third).hints(NEW.puzzle)
    assert sorted(leads(hints)) == sorted(f"{rule}0" for rule in RULES)


def test_a_store_of_only_the_task_gives_nothing(tmp_path):
    retriever = Retriever.load(store_with(tmp_path, solved(NEW, "fill")))
    assert retriever.hints(NEW.puzzle) == retriever.random_hints(NEW.puzzle, 0) == Hints(withheld=1)


def test_no_store_gives_no_hints():
    retriever = Retriever.load(None)
    assert (len(retriever), retriever.state, retriever.hints(NEW.puzzle)) == (0, None, Hints())


def test_random_hints_are_as_many_and_follow_the_seed(retriever):
    drawn = [retriever.random_hints(NEW.puzzle, seed) for seed in (0, 0, 1)]
    assert drawn[0] == drawn[1]
    assert leads(drawn[0]) != leads(drawn[2])
    assert (len(drawn[0].items), len(drawn[0].leads)) == (3, 10)


def test_only_solved_tasks_that_may_give_hints_are_sources(tmp_path):
    held_out = task_for("crop")
    barred = Change((TaskRow.of(held_out, "eval", gives_hints=False),))
    rows = (solved(task_for("fill"), "fill"), stored(task_for("scale")), solved(held_out, "crop"))
    retriever = Retriever.load(store_with(tmp_path, *rows, barred))
    assert leads(retriever.hints(NEW.puzzle)) == ["fill0"]


def test_exclusions_are_honoured_and_change_the_state(tmp_path):
    store = store_with(tmp_path, *one_of_each(), solved(task_for("fill", 1), "fill", "import"))
    states = [Retriever.load(store).state, Retriever.load(store).state]
    for unwanted in ({"origins": "import"}, {"tasks": "crop0"}, {"tactics": "Fill enclosed holes"}):
        exclude(db=store, **unwanted)
        states.append(Retriever.load(store).state)
    hints = Retriever.load(store).hints(NEW.puzzle)
    assert sorted(leads(hints)) == ["fill0", "mirror0", "recolor0", "scale0"]
    assert (hints.leads[0].source, hints.leads[0].tactics) == ("fill0", ())
    assert states[0] == states[1]
    assert len(set(states)) == 4


def test_missing_profiles_are_worked_out(tmp_path):
    store = store_with(tmp_path, *one_of_each(), solved(NEW, "fill"))
    store.apply(Change(drops=(Drop(ProfileRow),)))
    hints = Retriever.load(store).hints(NEW.puzzle)
    assert (hints.sources[0], hints.withheld) == ("fill0", 1)


def test_a_large_store_is_narrowed_down_first(retriever, monkeypatch):
    monkeypatch.setattr(similarity, "POOL", 4)
    monkeypatch.setattr(similarity, "ROUGH_POOL", 6)
    hints = retriever.hints(NEW.puzzle)
    assert len(hints.leads) == 4
    assert set(hints.sources[:2]) == {"fill0", "fill1"}


def test_a_notebook_shows_text_as_text(tmp_path):
    tactic = Tactic("<script>alert(1)</script>", "a & b")
    task = replace(task_for("fill"), id="<b>id")
    store = store_with(tmp_path, solved(task, "fill", tactics=(tactic,)))
    page = Retriever.load(store).hints(NEW.puzzle)._repr_html_()
    assert "<script>" not in page
    assert all(part in page for part in ("&lt;script&gt;", "a &amp; b", "&lt;b&gt;id", "<svg"))


def test_sources_with_no_dsl_functions_are_ranked_by_their_looks(retriever):
    bare = [replace(source, functions=()) for source in retriever.sources]
    wider = [
        Pair(one.input, tuple(row + row[-1:] for row in one.output))
        for one in task_for("scale", 9).train
    ]
    index = replace(retriever.index, ingredients=ingredients_of(bare))
    hints = replace(retriever, sources=bare, index=index).hints(task_of(wider).puzzle)
    assert set(hints.sources) == {"scale0", "scale1"}


def test_keeping_fewer_leads_changes_no_other_hint(retriever):
    whole = retriever.hints(NEW.puzzle, threshold=0)
    assert len(whole.items) > 1
    assert retriever.hints(NEW.puzzle, threshold=0, leads=1) == replace(
        whole, leads=whole.leads[:1]
    )


def test_a_source_is_led_to_its_like_and_never_to_itself(retriever):
    withheld = retriever.withheld(task_for("fill", 0).puzzle)
    found = [lead.source for lead in retriever.leads_of_source(withheld[0], withheld)]
    assert found[0] == "fill1"
    assert "fill0" not in found

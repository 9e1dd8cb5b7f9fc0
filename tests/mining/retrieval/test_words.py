from concurrent.futures import ThreadPoolExecutor

import pytest

from mining.clusters import exclude
from mining.retrieval import Retriever, hints, hints_with_model
from mining.store import Change
from mining.store.rows.clusters import ClusterRow, Exemplar, TacticClusterRow
from mining.store.rows.programs import TacticRow
from mining.store.rows.tasks import TaskRow
from reasoner.models import AwaitingReplies, Models
from tests.support.clusters import use_word_model
from tests.support.models import scripted_models
from tests.support.retrieval import one_of_each, solved, store_with, task_for

NEW = task_for("fill", 9)
ENLARGING = "enlarge every cell, each pixel to a block"


@pytest.fixture
def embedder(monkeypatch):
    return use_word_model(monkeypatch)


@pytest.fixture
def store(tmp_path, embedder):
    """One task for each rule, and a cluster, named for the task, for each one's tactic."""
    store = store_with(tmp_path, *one_of_each())
    rows = []
    for id, tactic in enumerate(store.read(TacticRow), 1):
        name = f"about {tactic.task_id}"
        rows.append(ClusterRow(id, name, "user", name, 1, (), (), (), (tactic.task_id,), 0, 0))
        rows.append(TacticClusterRow(tactic.id, tactic.task_id, id, id, 1, 0, 0))
    store.apply(Change(tuple(rows)))
    return store


def answering(description="", pick=None):
    def answer(request):
        if request.purpose == "description":
            return f"<description>{description}</description>"
        lines = request.messages[-1].text.splitlines()
        numbers = [int(line.split(".")[0]) for line in lines if line.endswith(f". {pick}")]
        return f'{{"numbers": {numbers}}}'

    return scripted_models(answer)


def lead(found, source):
    return next(lead for lead in found.leads if lead.source == source)


def test_the_embedding_model_is_used_only_for_words(store, embedder):
    found = hints(NEW, db=store)
    assert (found.sources[0], found.clusters[0], embedder.seen) == ("fill0", "about fill0", [])


def test_a_query_lifts_its_match_over_the_threshold_and_is_given_as_a_reason(store):
    assert "scale0" not in hints(NEW, db=store).sources
    found = hints(NEW, db=store, query=ENLARGING)
    (best,) = (one for one in found.items if one.source == "scale0")
    assert "the query is near" in best.reasons[0]
    assert "Enlarge every cell" in best.reasons[0]


def test_a_query_cannot_reach_the_task_itself(store):
    found = hints(task_for("scale"), db=store, query=ENLARGING)
    assert found.withheld == 1
    assert "scale0" not in repr(found)
    assert "upscale" not in found.functions


def test_a_query_cannot_reach_an_excluded_tactic(store):
    exclude(tactics="Enlarge every cell", db=store)
    assert "Enlarge" not in repr(hints(NEW, db=store, query=ENLARGING))


def test_a_models_description_and_picks_raise_their_tasks(store):
    retriever = Retriever.load(store)
    plain = retriever.hints(NEW.puzzle)
    models, _ = answering(ENLARGING, pick="about crop0")
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(
            lambda _: hints_with_model(retriever, store, NEW.puzzle, plain, models), range(2)
        )
    assert first == second
    assert lead(first, "scale0").score > lead(plain, "scale0").score
    assert lead(first, "crop0").score > lead(plain, "crop0").score
    assert "the model's description is near" in lead(first, "scale0").reasons[0]
    assert 'the model picked its cluster "about crop0"' in lead(first, "crop0").reasons


def test_the_menu_leaves_out_clusters_of_the_task_alone(store):
    models, provider = answering()
    hints(task_for("scale"), db=store, models=models)
    (menu,) = provider.prompts("menu")
    assert "about crop0" in menu
    assert "about scale0" not in menu


@pytest.mark.parametrize("named_by", ["label", "user", "some:model"])
@pytest.mark.parametrize("barred", ["withheld", "excluded", "held out", None])
def test_a_clusters_name_never_shows_a_heading_that_is_barred(tmp_path, embedder, named_by, barred):
    scale = task_for("scale")
    store = store_with(tmp_path, solved(scale, "scale"), solved(task_for("crop"), "crop"))
    (secret,) = store.read(TacticRow, task_id=scale.id)
    name = "Enlarging cells" if named_by == "some:model" else secret.heading
    exemplars = (Exemplar(secret.id, scale.id, secret.heading, ""),)
    places = (TacticClusterRow(row.id, row.task_id, 1, 1, 1, 0, 0) for row in store.read(TacticRow))
    store.apply(
        Change((ClusterRow(1, name, named_by, name, 2, exemplars, (), (), (), 0, 0), *places))
    )
    if barred == "excluded":
        exclude(tactics=secret.id, db=store)
    if barred == "held out":
        store.apply(Change((TaskRow.of(scale, "eval", gives_hints=False),)))

    models, provider = answering()
    found = hints(scale if barred == "withheld" else NEW, db=store, models=models)
    (menu,) = provider.prompts("menu")
    assert found.clusters == ("Cut away the margin" if barred else name,)
    assert (found.clusters[0] in menu, "Enlarg" in menu) == (True, not barred)


def test_a_dry_run_counts_both_questions(store):
    models, provider = scripted_models([], dry_run=True)
    with pytest.raises(AwaitingReplies, match="2 replies"):
        hints(NEW, db=store, models=models)
    assert (models.estimate.calls, provider.requests) == (2, [])


@pytest.mark.parametrize("first", [0, 1])
def test_a_folder_gets_both_questions_at_once_and_takes_replies_in_any_order(
    store, tmp_path, first
):
    def ask():
        with Models.open(f"folder:{tmp_path / 'post'}") as models:
            return hints(NEW, db=store, models=models)

    def reply_to(prompt):
        asks_for_words = "<description>" in prompt.read_text()
        reply = f"<description>{ENLARGING}</description>" if asks_for_words else '{"numbers": [1]}'
        prompt.with_name(prompt.name.replace("prompt", "reply")).write_text(reply)

    with pytest.raises(AwaitingReplies, match="2 replies"):
        ask()
    prompts = sorted((tmp_path / "post").glob("*.prompt.md"))
    reply_to(prompts.pop(first))
    with pytest.raises(AwaitingReplies, match="1 reply"):
        ask()
    reply_to(prompts.pop())
    found = ask()
    assert "the model picked its cluster" in repr(found)
    assert "the model's description is near" in " ".join(lead(found, "scale0").reasons)


def test_useless_replies_leave_the_hints_as_they_were(store):
    retriever = Retriever.load(store)
    plain = retriever.hints(NEW.puzzle)
    models, _ = scripted_models(lambda request: "no idea")
    assert hints_with_model(retriever, store, NEW.puzzle, plain, models) is plain

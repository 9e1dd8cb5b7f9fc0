"""Rules that a model writes."""

import pytest

import mining
from dsl import ArcmineError
from reasoner.sandbox import confinement
from tests.support.models import scripted_models
from tests.support.parents import records

pytestmark = pytest.mark.skipif(bool(confinement.missing()), reason="needs confinement")

PROGRAM = "```python\ndef solver_virtual(I):\n    return replace(rot180(I), RED, GREY)\n```\n"
GENERATOR = """```python
def generate_input(rng):
    return [[rng.choice([0, 0, 1, 2]) for _ in range(5)] for _ in range(4)]
```
"""
INVENTION = f"<rule>Turn it over, and make red grey.</rule>\n{PROGRAM}{GENERATOR}"


@pytest.fixture
def generate(store, tmp_path):
    def call(count, invention=INVENTION, solution=PROGRAM, kind="rules", **options):
        def reply(request):
            return invention if request.purpose == "new_task" else solution

        models, provider = scripted_models(reply, **options)
        with models:
            report = mining.generate(kind, count, tmp_path / "t.jsonl", db=store, models=models)
        return report, provider

    return call


def test_a_task_is_kept_if_a_solver_that_sees_only_the_pairs_agrees(generate, store):
    report, provider = generate(3)
    first, recombined, _ = records(report.path)
    assert (first["model"], first["description"]) == (
        "scripted:model",
        "Turn it over, and make red grey.",
    )
    assert (recombined["model"], bool(recombined["behavior"])) == ("", True)
    assert len(provider.prompts("program")) == 2
    assert not any("Turn it over" in prompt for prompt in provider.prompts("program"))
    assert store.counts()["calls"] == 4


def test_a_capped_run_is_resumed_without_buying_a_reply_twice(generate):
    capped, first = generate(3, max_calls=3)
    assert capped.tasks < 3
    assert capped.stopped
    finished, second = generate(3)
    assert (finished.tasks, len(first.requests), len(second.requests)) == (3, 3, 1)


def test_a_dry_run_asks_and_writes_nothing(generate):
    report, provider = generate(2, dry_run=True)
    assert not provider.requests
    assert not report.path.exists()


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ({"invention": PROGRAM}, "the model's reply is unusable"),
        (
            {"invention": INVENTION.replace("return [[", "open('x', 'w'); return [[")},
            "the program fails",
        ),
        ({"solution": PROGRAM.replace("rot180", "rot90")}, "no independent solution agrees"),
    ],
)
def test_bad_replies_end_the_run_with_their_cause(generate, monkeypatch, replies, cause):
    monkeypatch.setattr("mining.generating.filling.MODEL_PATIENCE", 2)
    report, _ = generate(3, **replies)
    assert (report.tasks, report.rejected) == (1, {cause: 2})
    assert report.stopped == "the model's last 2 attempts gave no task"


def test_the_other_kinds_refuse_a_model(generate):
    with pytest.raises(ArcmineError, match="can only make rules"):
        generate(1, kind="inputs")

import json

import pytest

from dsl.color import Color
from dsl.scenes import scene_of
from dsl.task import Pair, Puzzle
from reasoner.llm_solvers.arguments import read_arguments
from reasoner.llm_solvers.patterns import propose_patterns
from reasoner.llm_solvers.perception import DescribedScene
from reasoner.llm_solvers.replies import UnusableReply
from tests.support.prompting import grid, prompting

RINGS = Puzzle(
    (
        Pair(grid("11100/10100/11100/00000"), grid("11100/14100/11100/00000")),
        Pair(grid("00000/02220/02020/02220"), grid("00000/02220/02420/02220")),
    ),
    (grid("33300/30300/33300/00000"),),
)


def sighting(pattern, **arguments):
    listed = [{"name": name, "value": value} for name, value in arguments.items()]
    return {"evidence": f"I see {pattern}.", "pattern": pattern, "arguments": listed}


def propose(sightings_by_sample):
    prompter, provider = prompting(
        lambda request: json.dumps({"patterns": sightings_by_sample(request.sample)})
    )
    grids = (*RINGS.inputs, *(pair.output for pair in RINGS.train))
    scenes = {one: DescribedScene(scene_of(one)) for one in grids}
    return propose_patterns(RINGS, scenes, prompter, 5), prompter.rejections, provider


def test_the_three_patterns_that_most_samples_name_are_kept():
    named = {"symmetrize": 2, "ray_cast": 3, "Cavity Fill": 5}

    def sightings(sample):
        insistent = [sighting("gravity_fall")] * 9 if sample == 0 else []
        return insistent + [sighting(name) for name, count in named.items() if sample < count]

    proposed, _, provider = propose(sightings)
    assert list(proposed.evidence) == ["cavity_fill", "ray_cast", "symmetrize"]
    assert {one.pattern for one in proposed.detections} == set(proposed.evidence)
    assert len(provider.requests) == 10


@pytest.mark.parametrize(
    ("written", "call"),
    [
        ({}, "cavity_fill(I)"),
        ({"arguments": {"color": "YELLOW", "size": None}}, "cavity_fill(I, color=YELLOW)"),
        (sighting("cavity_fill", of=["hollow"], depth=1), "cavity_fill(I, of=("),
        (sighting("ray_cast", over=True), "ray_cast(I, over=True)"),
    ],
)
def test_arguments_are_read_as_a_model_without_a_schema_writes_them(written, call):
    proposed, rejections, _ = propose(
        lambda _: [{"evidence": "A hole.", "pattern": "cavity_fill"} | written]
    )
    assert not rejections
    assert proposed.detections[0].call().startswith(call)


def test_proposals_are_run_and_not_trusted():
    proposed, _, _ = propose(lambda n: [sighting("cavity_fill", color="RED" if n else 4)])
    judged = [(one.call(), one.pair, one.explained, one.survived) for one in proposed.detections]
    assert judged == [
        ("cavity_fill(I, color=YELLOW)", 0, 1.0, True),
        ("cavity_fill(I, color=YELLOW)", 1, 1.0, True),
        ("cavity_fill(I, color=RED)", 0, 0.0, False),
        ("cavity_fill(I, color=RED)", 1, 0.0, False),
    ]


def test_a_proposal_that_cannot_run_is_rejected_but_still_counts_as_a_hint():
    proposed, rejections, _ = propose(
        lambda _: [sighting("teleport"), sighting("alternate_fill", spacing="-1")]
    )
    assert (list(proposed.evidence), proposed.detections) == (["alternate_fill"], ())
    assert rejections[0].reason == "no pattern is called 'teleport'"
    assert "spacing of 0 or more" in rejections[-1].reason


def test_arguments_are_typed_ordered_and_stripped_of_defaults():
    given = {"from_end": "true", "colors": "[red, 3, 'own']", "of": "Rarest Color", "spacing": "0"}
    assert repr(read_arguments("alternate_fill", given)) == repr(
        (("of", "rarest color"), ("colors", (Color.RED, Color.GREEN, "own")), ("from_end", True))
    )


@pytest.mark.parametrize(
    "given", [{"speed": "1"}, {"color": "plaid"}, {"size": "99999"}, {"size": "len('ab')"}]
)
def test_an_argument_that_the_pattern_cannot_take_is_refused(given):
    with pytest.raises(UnusableReply, match=next(iter(given))):
        read_arguments("cavity_fill", given)

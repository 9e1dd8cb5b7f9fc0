import pytest

from dsl.programs import Convention, Program, PythonProgram
from mining.commentary import CORE_KNOWLEDGE, commentary_from_model, parse_commentary
from mining.commentary.repairs import parts_of
from mining.commentary.written import commentary_prompt
from reasoner.models import Reply, Status
from tests.support.commentaries import PROGRAM, REPLY, TASK, edited
from tests.support.models import scripted_models
from tests.support.programs import needs_confinement
from tests.support.tasks import mirror_task

FAULTY = edited("[palette]", "[shade_set]")


def test_a_sound_reply_costs_one_call_and_keeps_its_flags():
    text = edited("Paint it red.", "Paint it green.")
    models, provider = scripted_models([text])
    result = commentary_from_model(PROGRAM, TASK, models)
    assert result.commentary == parse_commentary(text)
    assert (len(result.flags), result.reasons, len(provider.requests)) == (1, (), 1)


def part(number):
    return parts_of(REPLY)[number]


def test_a_repair_sends_and_asks_for_only_what_failed():
    models, provider = scripted_models([FAULTY, part(3)])
    result = commentary_from_model(PROGRAM, TASK, models)
    assert (result.commentary, result.calls) == (parse_commentary(REPLY), 2)
    first, repair = provider.prompts()
    assert "names shade_set" in repair
    assert [f"### Part {number}" in repair for number in (1, 2, 3, 4)] == [True, False, True, False]
    assert len(repair) < len(first) / 8


@pytest.mark.parametrize("repair", [part(4), part(4).partition("\n")[2], REPLY])
def test_a_missing_part_is_asked_for_alone(repair):
    models, provider = scripted_models(["\n".join(map(part, (1, 2, 3))), repair])
    assert commentary_from_model(PROGRAM, TASK, models).commentary == parse_commentary(REPLY)
    assert "solver_virtual_chunked" not in provider.prompts()[1]


def test_a_reply_with_nothing_to_keep_is_asked_for_afresh():
    models, provider = scripted_models(["No idea.", REPLY])
    assert commentary_from_model(PROGRAM, TASK, models).commentary == parse_commentary(REPLY)
    assert provider.requests[0].messages == provider.requests[1].messages


def test_what_still_fails_is_returned_with_its_reasons():
    models, provider = scripted_models(lambda request: FAULTY)
    result = commentary_from_model(PROGRAM, TASK, models, repairs=1)
    assert (result.commentary, len(provider.requests)) == (None, 2)
    assert parse_commentary(result.reply) == parse_commentary(FAULTY)
    assert result.reasons == ("Part 3: tactic 5 names shade_set, which is not a DSL function",)


def test_a_truncated_reply_is_never_read_as_an_answer():
    models, _ = scripted_models(lambda request: Reply(REPLY, Status.TRUNCATED))
    result = commentary_from_model(PROGRAM, TASK, models)
    assert (result.commentary, result.reasons) == (None, ("the reply was truncated",))


def test_the_fixed_part_of_the_prompt_comes_first():
    fixed, particular = commentary_prompt(PROGRAM, TASK)
    other = Program("def solver_virtual(I):\n    return rot90(I)")
    assert commentary_prompt(other, TASK)[0] == fixed
    assert all(name in fixed.text for name in (*CORE_KNOWLEDGE, "as_objects", "numpy"))
    assert "fill(grid=I, color=RED, patch=x2)" in particular.text
    assert "2200\n2001\n0000" in particular.text
    assert "x2: Object" in particular.text


def python_reply(helper):
    notes = "    # Input: grid.\n    # Goal: Reverse x.\n    # Output: out.\n"
    tactics = "".join(f"- heading: Idea {n}\n  description: Look at side {n}.\n" for n in range(5))
    parts = (
        f"python\nimport numpy as np\ndef main(grid):\n{notes}"
        "    out = np.flipud(grid)\n    return out",
        f"python\nimport numpy as np\ndef turn(grid):\n{notes}    return np.{helper}(grid)\n"
        "def solver_virtual_chunked(grid):\n    out = turn(grid)\n    return out",
        f"yaml\ntactics:\n{tactics}",
        "yaml\ninput: Noise.\noutput: Its mirror image.\nsteps:\n- text: Reverse x.\n"
        "  tactic_used: Idea 0\n  variables_input: [grid]\n  variables_output: [out]",
    )
    return "".join(f"### Part {n}\n```{part}\n```\n" for n, part in enumerate(parts, 1))


@needs_confinement
def test_ordinary_python_gets_four_parts_that_are_checked_in_its_own_convention():
    code = "import numpy as np\ndef main(grid):\n    out = np.flipud(grid)\n    return out\n"
    program = PythonProgram(code, "main", Convention.TRANSPOSED)
    models, provider = scripted_models([python_reply("fliplr"), python_reply("flipud")])
    result = commentary_from_model(program, mirror_task(), models)
    first, repair = provider.prompts()
    assert "calling `main` with a numpy array indexed [x, y]" in first
    assert "Part 2 fails pair 1" in repair
    assert result.commentary.chunks[0].source.startswith("import numpy as np")

import pytest

from dsl.patterns.catalog import PATTERNS
from dsl.patterns.support.board import PatternError
from dsl.programs import Program
from tests.support.sketches import sketch

# The call's arguments, the grid before, and the grid after.
EXAMPLES = {
    "horizontal_fill": [
        ("of=1", ".1.2. .....", "11121 ....."),
        ("of=1, stop='object', side='right'", ".1.2. .....", ".112. ....."),
        ("of=1, stop=3, side='right'", "1.2.3. ......", "11213. ......"),
        ("of=1, over=True", ".1.2. .....", "11111 ....."),
        ("side='right', length='width', color=4", "11.... ......", "1144.. ......"),
    ],
    "vertical_fill": [
        ("side='down'", "... .1. ... 2..", "... .1. .1. 21."),
        ("side='down', source='gap', color=4", "111 1.1 ... ...", "111 141 .4. .4."),
    ],
    "connect_bridges": [
        ("", "1..1 .... 2..3", "1111 .... 2..3"),
        ("path='diagonal', color=4", "1.. ... ..1", "1.. .4. ..1"),
        ("target='all', span='halves', middle_color=5", "1...2 .....", "11522 ....."),
        ("of=1, target=2, color='target'", "1..2 ....", "1222 ...."),
        ("of=1, target=2, span='inset'", "1...2 1...2 1...2", "1...2 11112 1...2"),
        ("of=1, target=2, path='row first', color=4", "1.. ... ..2", "144 ..4 ..2"),
        ("path='box'", "1... ..1. ....", "111. 111. ...."),
        ("reach=1, color=4", "1.1..1 ......", "141..1 ......"),
        ("of=1, blocked=True", "1.2.1 .....", "1.2.1 ....."),
        ("of=1, target=2, shape='triangle', background=0",
         "11111 ..... ..... ..... 22222", "11111 11111 .111. ..1.. 22222"),
        ("shape='triangle', color=4, background=0", "1..1 1..1 1..1", "14.1 1441 14.1"),
        ("shape='circle', color=4, background=0",
         "1111 .... .... .... .... 1111", "1111 .44. 4444 4444 .44. 1111"),
        ("of=1, target=2, width='cavity', color=4, background=0",
         "111 1.1 ... 222", "111 1.1 .4. 222"),
        ("route_colors=(1, 2, 3)", "1.2.3.4 .......", "11223.4 ......."),
    ],
    "boundary_fill": [
        ("color=4", "11. 1.. ...", "11. 14. ..."),
        ("area='outline', side='orthogonal', color=4", "... .1. ...", ".4. 414 .4."),
        ("area='corners', color=4", "... .1. ...", "4.4 .1. 4.4"),
        ("area='margin', color=4", "11.. 1... .... ....", "114. 1.4. 444. ...."),
        ("area='interior', color=4, background=0", "111 111 111", "111 141 111"),
        ("area='rim', color=4, background=0", "111 111 111", "444 414 444"),
        ("area='frame', view='by-color'", "1.. ... ..1", "111 1.1 111"),
    ],
    "diagonal_fill": [
        ("", "... .1. ...", "1.1 .1. 1.1"),
        ("direction='tip'", ".... .... ..11 ..1.", "1... .1.. ..11 ..1."),
        (
            "of=1, direction='down-right', bounce=True, take_color=True",
            "1.... ..... ..... 22222",
            "1...2 .1.2. ..1.. 22222",
        ),
    ],
    "match_pattern": [
        ("of='multicolor'", "12... 1.... ....2 .....", "12... 1.... ...12 ...1."),
        ("of='multicolor', operation='move'", "12... ..... ....2", "..... ..... ...12"),
        ("of='largest', turns='any'", "123.3 ..... ....1", "123.3 ....2 ....1"),
        ("of='multicolor', scales=2", "12..... 11..... .....22 .....22 ....... .......",
         "12..... 11..... ...1122 ...1122 ...1111 ...1111"),
        ("template='block', color=4, background=0", "..1 ..1 1.1", "441 441 1.1"),
        ("template='block', operation='remove'", "111. 11.. ...1", "11.. 11.. ...."),
        ("template='largest block', color=4", "...1 ...1 1..1", "4441 4441 1..1"),
        ("of=5, template='panel', view='by-color'", "1.5.. ..5..", "1.51. ..5.."),
        ("template='mirror', operation='remove'", "111. 1... ....", "111. .... ...."),
        ("of=1, template='block', size=(1, 1), within='cavities', color=4, background=0",
         "111. 1.1. 111.", "111. 141. 111."),
        ("of=1, template='block', size=(1, 1), within='outside', color=4, background=0",
         "111. 1.1. 111.", "1114 1.14 1114"),
        ("of='largest'", "121.. ..... ....2", "121.. ..... ...12"),
        ("of='largest', cut=False", "121.. ..... ....2", "121.. ..... ....2"),
    ],
    "grow_pattern": [
        ("direction='right', spacing=1", "11...... ........", "11.11.11 ........"),
        ("layout='rings', spacing=1", "1... .... .... ....", "1.1. ..1. 111. ...."),
        ("layout='diamonds', repeat=1, color=4", "... .1. ...", ".4. 414 .4."),
        ("of=1, layout='flood'", "1.2. ..2.", "112. 112."),
        ("of=1, direction='toward', color='target'", "112... ......", "112222 ......"),
        ("of=1, direction='toward', spacing=None", "1.2.... .......", "1.2.1.1 ......."),
        ("layout='period', view='foreground', direction='right'", "121... ......", "121212 ......"),
        ("layout='sequence', view='foreground', direction='right'", "12.... 345... ......",
         "121212 345345 ......"),
    ],
    "color_objects": [
        ("of='cells', color=4", "11.1 ....", "11.4 ...."),
        ("of=5, link='same shape'", "22.55 ..... 5....", "22.22 ..... 5...."),
        ("colors=(3, 4)", "1.11.111 ........", "3.44.333 ........"),
        ("color='reversed', view='multicolor-8'", "121 ... ...", "212 ... ..."),
        ("part='accent', color=4, view='multicolor-8'", "112 ... ...", "114 ... ..."),
    ],
    "remove_objects": [
        ("but='largest'", "11.2 ....", "11.. ...."),
        ("count=2, descending=True, color=4", "1.2.3 .....", "1.4.4 ....."),
        ("of=1, link='same row'", "1.2 ... 1..", "..2 ... 1.."),
        ("of=1, link='same row', linked=False", "1.2 ... 1..", "1.2 ... ..."),
    ],
    "rearrange_objects": [
        ("align='end'", "1.... 1...3 1.2.3", "....1 ..3.1 2.3.1"),
        ("align='end', pack='start', colors='in place'", "1.... 1...3 1.2.3", "..3.. .23.. 123.."),
    ],
    "alternate_fill": [
        ("background=0", "111 111", "1.1 .1."),
        ("colors=(2, 2, 3), rhythm='columns', background=0", "11111 11111", "22322 22322"),
        ("colors=(2, 3), rhythm='rows', spacing=1, background=0", "1 1 1 1", "2 1 3 1"),
    ],
    "move_to_color": [
        ("of=1, target=2", "2.2.1 ..... 2.2..", "2.2.. .1... 2.2.."),
        ("of=1, target=2, place='rows'", "1.. ... ..2", "... ... 1.2"),
        ("of='cells', place='top'", "....1 ..... 111..", "..... .1... 111.."),
    ],
    "cavity_fill": [
        ("color=4", ".1.. 1.1. .1..", ".1.. 141. .1.."),
        ("outline='cup', depth=1, color=4", "1.1.. 1.1.. 111..", "1.1.. 141.. 111.."),
        ("outline='edge', cavities='smallest', color=4", ".1.. .1..", "41.. 41.."),
        ("of=1, color='inner', background=0", "1111 12.1 1111", "1111 1221 1111"),
        ("of=1, outline='cup', depth='material', color='target'",
         "1..1.2 1..1.2 1111.2 ......", "1..1.2 1221.2 1111.2 ......"),
    ],
    "replace_objects": [
        ("of=5, anchor='corner'", "12.5. .....", "12.12 ....."),
        ("of='cells', anchor='color', keep='neither'", "12..2 .....", "...12 ....."),
        ("shape=((4, 0, 4),), keep='both'", ".1. ...", "414 ..."),
        ("of=5, anchor='stretch'", "12.5555 ....... .......", "12.1122 ....... ......."),
        ("shape=((4,),), border_color=2", "... .1. ...", "222 242 222"),
        ("shape='circle'",
         "1111.. 1111.. 1111.. 1111.. ...... ......", ".11... 1111.. 1111.. .11... ...... ......"),
        ("shape='triangle', color=4", "111... 111... ......", ".4.... 444... ......"),
        ("shape='vertical bar'", "111... 111... ......", ".1.... .1.... ......"),
        ("shape='cell', anchor='centroid'",
         "11111 1.... 1.... 1.... 1....", "..... .1... ..... ..... ....."),
    ],
    "gravity_fall": [
        ("", "11. ... .2. ...", "... ... 11. .2."),
        ("view='cells'", "11. ... .2. ...", "... ... .1. 12."),
        ("of=1, through=True, direction='right'", "1.2. ....", "..21 ...."),
    ],
    "attach_to_similar": [
        ("strays='remove'", "1..1 1... ..2.", "11.. 1... ...."),
        ("of=2, rule='cavity'", "111.2 1.1.. .....", "111.. 121.. ....."),
    ],
    "move_to_goal": [
        ("of=1", "1...2 .....", "...12 ....."),
        ("of=1, steps=1", "1.. ... ..2", "... .1. ..2"),
        ("of=1, stop='beyond'", "1.2.. .....", "..21. ....."),
        ("of=1, stop='goal', leave='copy'", "1.22 ....", "1.12 ...."),
        ("direction='right', steps='width', leave='trail'", "11... .....", "1111. ....."),
        ("offset=(1, 2)", "1.. ...", "... ..1"),
    ],
    "dismantle_objects": [
        ("", "111 .1. ... ...", "... ... .1. 111"),
        ("into='quarters', direction='outward', steps=1", ".... .11. .11. ....",
         "1..1 .... .... 1..1"),
        ("into='layers', background=0", "111 111 111", "... .1. ..."),
        ("of=1, into='hit', direction='away'", "..1.. 2.1.. ..1..", "..1.. 2...1 ..1.."),
    ],
    "symmetrize": [
        ("", "12.. ....", "1221 ...."),
        ("mode='duplicate'", "12.. ....", "1212 ...."),
        ("symmetry='up-down', mode='flip'", "12. ... ...", "... ... 12."),
        ("symmetry='quarter turn'", ".1. ... ...", ".1. 1.1 .1."),
        ("of=1, symmetry='facing', about='target'", "1.5... ..5...", "1.5.1. ..5..."),
        ("about='fit', color=4", ".121. 3121. ..... .....", ".121. 31214 ..... ....."),
        ("about='side', direction='right'", "12... .....", "1221. ....."),
    ],
    "ray_cast": [
        ("crossing_color=4", "1.. ... ..2", "114 1.2 422"),
        ("direction='right', second_color=5", "1.... .....", "15151 ....."),
        ("direction='to accent', source='accent', view='multicolor-8', color='accent'",
         "112.. .....", "11222 ....."),
        ("direction='up-right', turn='zigzag'", ".. .. .. 1.", ".1 1. .1 1."),
        ("of=1, direction='right', turn='sidestep'", "1.2. ....", "112. .111"),
        ("of=1, direction='away'", "2.1.. .....", "2.111 ....."),
    ],
    "scatter_fill": [
        ("", "..1.. ..... .....", "..1.. .111. 11111"),
        ("second_color=4", "..1.. ..... .....", "..1.. .414. 14141"),
        ("border_color=4", "..1.. ..... .....", "..1.. .414. 41114"),
        ("stair=(2, 1)", "..1.. ..... .....", "..1.. ..1.. .111."),
    ],
    "compose_small_objects": [
        ("", "11..2 ..... 3...4", "12 34"),
        ("layout='assemble', view='multicolor-8'", "15... ..... ...52", "152"),
        ("layout='fractal'", "1.. 11. ...", "1... 11.. 1.1. 1111"),
        ("of='multicolor', layout='scheme', view='multicolor-8'", "12.... ...... ..5555",
         "12.... ...... ..1122"),
        ("of='multicolor', layout='legend', keep=False, view='multicolor-8'", "12.2 ....",
         "...1 ...."),
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("name", "arguments", "before", "after"),
    [(name, *example) for name, examples in EXAMPLES.items() for example in examples],
)
def test_a_pattern_called_from_a_program_draws_what_its_options_say(name, arguments, before, after):
    program = Program(f"def solver_virtual(I):\n    return {name}(I, {arguments})\n")
    assert program.run(sketch(before)) == sketch(after)


def test_the_catalog_holds_the_22_patterns_and_each_has_examples():
    assert list(PATTERNS) == list(EXAMPLES)
    assert len({pattern.title for pattern in PATTERNS.values()}) == len(PATTERNS) >= 22


@pytest.mark.parametrize("pattern", PATTERNS.values(), ids=list(PATTERNS))
def test_a_blank_grid_is_left_alone(pattern):
    assert pattern.operator(sketch("... ...")) == sketch("... ...")


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("ray_cast", {"direction": "sideways"}, "direction of ray_cast takes up, down"),
        ("ray_cast", {"of": (1, "huge")}, "'huge' names no kind of object"),
        ("ray_cast", {"color": 12}, "12 is not a color"),
        ("ray_cast", {"length": "board"}, "length of ray_cast takes size"),
        ("alternate_fill", {"area": 1}, "area of alternate_fill takes object"),
        ("scatter_fill", {"stair": (0, 1)}, "a stair needs"),
        ("alternate_fill", {"colors": ()}, "at least one color"),
        ("alternate_fill", {"colors": ("loud",)}, "'loud' is not a color"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(name, arguments, cause):
    with pytest.raises(PatternError, match=cause):
        PATTERNS[name].operator(sketch("1.. ..."), **arguments)

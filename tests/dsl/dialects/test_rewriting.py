import ast
import inspect

import pytest

from dsl import primitives
from dsl.dialects import Dialect, names
from dsl.dialects.rewriting import rewrite


def rewritten(source, dialect=Dialect.ARC_DSL):
    return rewrite(source, ast.parse(source), dialect, {})


def test_every_new_name_exists():
    assert set(names.FUNCTIONS.values()) <= set(primitives.__all__)
    assert not names.FUNCTIONS.keys() & set(primitives.__all__)
    for function, keywords in names.KEYWORDS.items():
        parameters = inspect.signature(getattr(primitives, function)).parameters
        assert set(keywords.values()) <= parameters.keys()
        assert not keywords.keys() & parameters.keys()


def test_llm_colors_get_their_names_and_numbers_stay():
    source = "f(COLOR_ZERO, COLOR_EIGHT, COLOR_BELOW, COLOR_ABOVE, 8, product)"
    assert rewritten(source, Dialect.ARC_DSL_LLM) == "f(BLACK, WHITE, BELOW, ABOVE, 8, product)"


def test_old_keywords_are_renamed():
    source = "fill(I, patch=objects(I, T, diagonal=F, without_bg=T), value=ONE)"
    assert rewritten(source) == (
        "fill(I, patch=as_objects(I, True, include_diagonal_neighbors=False, "
        "discard_background=True), color=BLUE)"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def f(shape): return shape, width", "def f(shape): return shape, get_width"),
        ("(lambda T: T), T", "(lambda T: T), True"),
        ("[color for color in color(x)]", "[color for color in get_color(x)]"),
        ("def order(x): pass\norder(last)", "def order(x): pass\norder(get_last)"),
        ("f('é first', first, x.index)  # first", "f('é first', get_first, x.index)  # first"),
    ],
)
def test_only_names_that_mean_the_dsl_are_rewritten(old, new):
    assert rewritten(old) == new


def test_a_name_that_would_hide_a_new_one_moves_aside():
    source = "def f(union, union_):\n    return combine(union, union_)\nf(union=1, union_=2)"
    assert rewritten(source) == (
        "def f(union__, union_):\n    return union(union__, union_)\nf(union__=1, union_=2)"
    )


@pytest.mark.parametrize(
    ("old", "spellings"),
    [
        ("upscale(replace(I, ONE, TWO), THREE)", "BLUE RED 3"),
        ("canvas(NEG_ONE, astuple(ONE, TEN)); add(NEG_ONE, ONE)", "BELOW 1 10 NEG_ONE 1"),
        ("lbind(recolor, TWO); rbind(upscale, TWO); rbind(colorcount, TWO)", "RED 2 RED"),
        ("a = lbind(replace, I); b = rbind(a, ONE); b(TWO)", "BLUE RED"),
        ("a = branch(even(FOUR), ONE, SEVEN); canvas(a, UNITY)", "4 BLUE ORANGE"),
        ("matcher(color, ONE); matcher(size, ONE)", "BLUE 1"),
        ("equality(leastcolor(I), TWO); equality(height(I), TWO)", "RED 2"),
        ("a = remove(ZERO, palette(I)); other(a, FIVE)", "BLACK GREY"),
        ("compose(lbind(contained, TWO), palette)", "RED"),
        ("paint(I, initset(astuple(TWO, astuple(ONE, ONE))))", "RED 1 1"),
        ("sfilter(asobject(I), matcher(first, ZERO))", "BLACK"),
        ("sfilter(asindices(I), matcher(first, ZERO))", "0"),
        ("apply(lbind(ofcolor, I), insert(ONE, initset(TWO)))", "BLUE RED"),
        ("fill(I, add(mostcolor(I), ONE), x)", "1"),
        ("fill(I, ONE if mostcolor(I) == TWO else THREE, x)", "BLUE RED GREEN"),
        ("a = lbind(insert, x); b = insert(a, a); b(b, ONE)", "1"),
    ],
)
def test_a_numeral_becomes_a_color_only_where_it_is_used_as_one(old, spellings):
    leaves = [n for n in ast.walk(ast.parse(rewritten(old))) if type(n) in (ast.Name, ast.Constant)]
    words = [ast.unparse(leaf) for leaf in sorted(leaves, key=lambda leaf: leaf.col_offset)]
    numerals = [word for word in words if word.isdigit() or word.isupper()]
    assert [word for word in numerals if word not in ("I", "UNITY")] == spellings.split()

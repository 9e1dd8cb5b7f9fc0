"""Short ways to write the small grids and patches that tests of the primitives need."""

from hypothesis import strategies as st


def grid(text):
    """Return the grid whose rows are the words of the text."""
    return tuple(tuple(map(int, row)) for row in text.split())


def marks(text, top=0, left=0):
    """Return the object drawn in the text, where a dot is no cell."""
    return frozenset(
        (int(mark), (top + i, left + j))
        for i, row in enumerate(text.split())
        for j, mark in enumerate(row)
        if mark != "."
    )


def spots(text, top=0, left=0):
    """Return the locations of the `#` signs in the text."""
    return frozenset(location for _, location in marks(text.replace("#", "1"), top, left))


def some(*values):
    return frozenset(values)


small_grids = st.integers(1, 6).flatmap(
    lambda width: st.lists(st.tuples(*[st.integers(0, 2)] * width), min_size=1, max_size=6).map(
        tuple
    )
)
small_indices = st.frozensets(
    st.tuples(st.integers(-2, 3), st.integers(-2, 3)), min_size=1, max_size=5
)

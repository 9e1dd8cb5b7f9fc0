from mining.commentary.prose import MAX_CHARACTERS, Prose, prose_in, tidy

DOCUMENTED = '''
# Copyright 2025 Someone. Licensed under the MIT License.

def largest_blob(grid):
    """Pick the component with the most cells.

    Args:
        grid: the input.
    """

def unused(grid):
    """Paint every corner orange."""

def transform(grid):
    """Transform the input grid according to the rule."""
    # Convert the input to a numpy array
    # out = np.array(grid)
    # keep only the largest blob,
    # and drop all specks
    return largest_blob(grid)  # Return the result
'''


def test_only_words_that_are_particular_to_the_program_are_kept():
    commentary = prose_in(DOCUMENTED, "transform").commentary()
    assert [step.text for step in commentary.steps] == [
        "keep only the largest blob, and drop all specks"
    ]
    assert [(one.heading, one.description) for one in commentary.tactics[1:]] == [
        ("Largest blob", "Pick the component with the most cells.")
    ]
    assert commentary.description == ""


def test_code_without_comments_says_nothing():
    assert prose_in("def solve(grid): return grid", "solve") == Prose()
    assert Prose().commentary().tactics == ()


def test_text_is_put_on_one_clean_line_of_bounded_length():
    assert tidy("cafe\u0301 \x1b[31mred\x1b[0m\n```python\nx = 1\n```\0 end") == "café red end"
    assert MAX_CHARACTERS - 10 < len(tidy("word " * 1000)) <= MAX_CHARACTERS

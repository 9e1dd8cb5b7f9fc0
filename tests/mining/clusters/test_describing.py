from mining.clusters.describing import Usage, exemplars, telling_headings
from tests.support.clusters import tactic


def members(*headings):
    return [tactic(str(n), heading, "") for n, heading in enumerate(headings)]


def test_a_cluster_is_labelled_by_the_words_that_set_it_apart():
    mirrors = members("Check the grid", "Mirror the grid", "Undo the mirroring", "Find the mirror")
    crops = members("Crop the grid", "Check the grid", "Check the crops")
    assert telling_headings([mirrors, crops]) == ["Mirror the grid", "Crop the grid"]


def test_with_no_telling_words_the_most_central_heading_serves():
    assert telling_headings([members("?", "b")]) == ["?"]


def test_exemplars_differ_in_heading():
    assert [one.tactic_id for one in exemplars(members("a", "A", "b", "c"), 2)] == ["0", "2"]


def test_what_is_special_to_a_cluster_ranks_above_what_is_everywhere():
    inside = [["fill", "rot90"], ["fill", "rot90"], ["fill", "size"]]
    overall = Usage.of(inside + [["fill", "size"]] * 9)
    assert Usage.of(inside).typical(overall) == ("rot90", "fill")

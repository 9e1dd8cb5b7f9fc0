from mining.clusters.describing import Usage, central_heading, exemplars
from tests.support.clusters import tactic


def members(*headings):
    return [tactic(str(n), heading, "") for n, heading in enumerate(headings)]


def test_the_most_central_heading_names_a_cluster_unless_another_is_common():
    assert central_heading(members("a", "b", "c", "d")) == "a"
    assert central_heading(members("a", "b", "c", "b", "d")) == "b"


def test_exemplars_differ_in_heading():
    assert [one.tactic_id for one in exemplars(members("a", "A", "b", "c"), 2)] == ["0", "2"]


def test_what_is_special_to_a_cluster_ranks_above_what_is_everywhere():
    inside = [["fill", "rot90"], ["fill", "rot90"], ["fill", "size"]]
    overall = Usage.of(inside + [["fill", "size"]] * 9)
    assert Usage.of(inside).typical(overall) == ("rot90", "fill")

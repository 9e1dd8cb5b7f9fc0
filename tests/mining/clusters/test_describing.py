from dataclasses import replace

import numpy as np

from mining.clusters.describing import Evidence, describe, exemplars
from mining.clusters.embedding import normalized
from mining.clusters.labels import key_phrase_labels
from mining.clusters.themes import themes_of
from mining.clusters.usage import Usage
from mining.store.rows.clusters import TacticClusterRow
from tests.support.clusters import tactic

RAYS = ("Cast a ray to the wall", "Cast rays from the grid", "Stop the rays early", "Bend the ray")
BOXES = ("Crop to the bounding box", "Fill the bounding box", "Crop the grid", "Shrink the grid")


def members(*headings):
    return [tactic(f"{heading}{n}", heading, "") for n, heading in enumerate(headings)]


def test_a_name_holds_the_nouns_and_verbs_that_members_share_and_others_lack():
    names = key_phrase_labels([members(*RAYS), members(*BOXES)])
    assert names == ["Rays: cast", "Crop: bounding box, grid"]


def test_a_name_leaves_out_what_only_one_task_says():
    repeated = [replace(one, task_id="one") for one in members(*["Mind the zigzag"] * 9)]
    assert key_phrase_labels([members(*RAYS) + repeated, members(*BOXES)])[0] == "Rays: cast"


def described(groups, themes, traits=lambda id: ()):
    tactics = {one.id: one for group in groups for one in group}
    places = [
        TacticClusterRow(one.id, one.task_id, id, id, 1, 0, 0)
        for id, group in enumerate(groups, 1)
        for one in group
    ]
    tasks = [one.task_id for one in tactics.values()]
    evidence = Evidence(tactics, dict.fromkeys(tasks, ()), {id: traits(id) for id in tasks})
    return describe(evidence, places, themes)


def test_a_summary_counts_what_the_members_say():
    (rays, _), _ = described([members(*RAYS), members(*BOXES)], [])
    assert rays.summary == "These tactics speak of rays (100%). They say to cast (50%)."


def test_tactics_with_no_word_in_common_get_a_number():
    (cluster,), (theme,) = described([members("?", "Sort")], [[1]])
    assert (cluster.name, cluster.summary, theme.name) == ("Cluster 1", "", "Theme (1)")


def test_a_cue_names_the_traits_that_set_the_tasks_apart_once_each():
    def traits(id):
        own = ("the input has long lines", "the output has long lines") if "ray" in id else ()
        return ("the grid is square", *own, *["a fluke"] * id.endswith("wall0"))

    clusters, themes = described([members(*RAYS * 5), members(*BOXES * 9)], [[1], [2]], traits)
    assert [row.use_when for row in clusters] == ["the input has long lines", ""]
    assert [(row.cluster_ids, row.size, row.use_when) for row in themes] == [
        ((2,), 36, ""),
        ((1,), 20, "the input has long lines"),
    ]


def test_themes_gather_like_clusters_and_number_12_to_30():
    noise = np.random.default_rng(0).normal(0, 0.05, (400, 40))
    pairs = normalized(np.eye(12, 40).repeat(2, axis=0) + noise[:24])
    assert themes_of(pairs) == [[2 * n, 2 * n + 1] for n in range(12)]
    assert [len(themes_of(normalized(noise[:n]))) for n in (3, 13, 400)] == [3, 12, 30]


def test_exemplars_differ_in_heading():
    assert [one.tactic_id for one in exemplars(members("a", "A", "b", "c"), 2)] == ["a0", "b2"]


def test_what_is_special_to_a_cluster_ranks_above_what_is_everywhere():
    inside = [["fill", "rot90"], ["fill", "rot90"], ["fill", "size"]]
    overall = Usage.of(inside + [["fill", "size"]] * 9)
    assert Usage.of(inside).typical(overall) == ("rot90", "fill")

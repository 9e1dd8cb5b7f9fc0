import pytest

from reasoner.scoring import mean_score, paired_lift, task_score

ONE, TWO, THREE = ((1,),), ((2,),), ((3,),)


def test_a_task_scores_the_share_of_its_test_inputs_that_either_attempt_solves():
    assert task_score([[TWO, ONE], [ONE, ONE]], [ONE, TWO]) == 0.5


def test_a_third_attempt_and_a_missing_one_score_nothing():
    assert task_score([[TWO, THREE, ONE]], [ONE, TWO]) == 0


def test_the_interval_is_wilsons():
    score = mean_score([1] * 10 + [0] * 30)
    assert (score.value, score.low, score.high) == pytest.approx((25, 14.19, 40.19), abs=0.01)


def test_lift_is_paired_by_task():
    lift = paired_lift([1, 1, 1, 0], [1, 1, 0, 0])
    assert (lift.value, lift.low, lift.high) == pytest.approx((25, -24, 74), abs=0.01)
    assert str(paired_lift([1, 0], [1, 0])) == "0.0 (0.0 to 0.0)"

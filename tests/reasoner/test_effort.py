"""Budgets count work, and lend parts of it."""

from reasoner.effort import Budget, Effort


def test_efforts_allow_ever_more_work():
    assert Effort.QUICK.work < Effort.NORMAL.work < Effort.DEEP.work


def test_spending_says_whether_to_go_on():
    budget = Budget(10)
    assert [budget.spend(6), budget.spend(6)] == [True, False]
    assert (budget.left, budget.timed_out) == (0, False)


def test_a_part_is_capped_by_what_is_left_and_only_its_use_is_charged():
    budget = Budget(100, spent=70)
    with budget.part(50) as loan:
        assert loan.allowed == 30
        loan.spend(10)
    assert budget.spent == 80


def test_a_deadline_that_fires_in_a_part_ends_the_whole():
    budget = Budget(100, deadline=0.0)
    with budget.part(50) as loan:
        assert loan.exhausted
    assert budget.timed_out

import itertools
import sys
import threading
import time
from functools import partial

import pytest

from mining.workers import Failure, Processes, Threads, open_pool
from mining.workers.cluster import ClusterError
from tests.support.jobs import die_once, square


def test_an_error_or_a_dead_worker_costs_one_job():
    with Processes(square, 2) as pool:
        results = dict(pool.map(range(7)))
    failures = {3: Failure("ValueError: three"), 5: Failure("its worker process died")}
    assert results == {number: number**2 for number in range(7)} | failures


def test_a_worker_that_cannot_start_fails_its_job_however_large_the_function(monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "/nowhere")
    with Processes(partial(max, key=bytes(1_000_000).count), 1) as pool:
        assert dict(pool.map([(1, 2)])) == {(1, 2): Failure("its worker process died")}


def test_the_function_is_on_disk_only_from_the_first_job_to_the_end(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with Processes(square, 1) as pool:
        assert (list(pool.map([])), list(tmp_path.iterdir())) == ([], [])
        assert dict(pool.map([2])) == {2: 4}
        assert len(list(tmp_path.glob("arcmine-*/*"))) == 1
    assert list(tmp_path.glob("arcmine-*")) == []


def test_unfinished_jobs_are_given_up_at_the_deadline():
    with Processes(square, 1) as pool:
        assert dict(pool.map([2])) == {2: 4}
        assert dict(pool.map([7, 4], deadline=time.monotonic() + 0.2)) == {}


def test_jobs_are_drawn_only_as_there_is_room():
    endless, never = itertools.count(), threading.Event()
    pool = Threads(lambda _: never.wait(), 3)
    assert list(pool.map(endless, deadline=time.monotonic() + 1)) == []
    assert next(endless) == 3
    never.set()


class Instant(Threads):
    """A pool whose every job has finished by the time the next is drawn."""

    def _submit(self, job):
        (future := super()._submit(job)).result()
        return future


def test_a_finished_job_does_not_wait_for_the_pool_to_fill():
    endless = itertools.count()
    assert (next(Instant(abs, 16).map(endless)), next(endless)) == ((0, 0), 2)


def test_at_the_deadline_finished_jobs_are_kept_and_no_more_are_drawn(monkeypatch):
    drawn = []
    monkeypatch.setattr("mining.workers.base.monotonic", lambda: len(drawn))
    jobs = (drawn.append(number) or number for number in range(9))
    assert (dict(Instant(abs, 16).map(jobs, deadline=3)), drawn) == ({0: 0, 1: 1, 2: 2}, [0, 1, 2])


@pytest.mark.slow
def test_a_cluster_survives_the_loss_of_a_worker(tmp_path, cluster):
    mark = tmp_path / "died"
    with open_pool(die_once, scheduler=cluster.scheduler_address) as pool:
        results = {job[0]: result for job, result in pool.map((n, str(mark)) for n in range(8))}
    assert mark.exists()
    assert results == {number: number**2 for number in range(8)}


@pytest.mark.slow
def test_a_scheduler_that_is_gone_is_named(cluster, monkeypatch):
    monkeypatch.setattr("mining.workers.cluster.CONNECT_SECONDS", 1)
    address = cluster.scheduler_address
    cluster.close()
    with pytest.raises(ClusterError, match=f"no Dask scheduler answers at {address}"):
        open_pool(square, scheduler=address)


@pytest.mark.slow
def test_workers_that_join_later_are_waited_for_and_kept_busy(cluster, monkeypatch):
    warned = []
    monkeypatch.setattr("mining.workers.cluster.log.warning", lambda text, _: warned.append(text))
    cluster.scale(0)
    while cluster.scheduler.workers:
        time.sleep(0.05)
    with open_pool(square, scheduler=cluster.scheduler_address) as pool:
        assert "has no workers" in warned[0]
        cluster.scale(2)
        cluster.wait_for_workers(2)
        assert (dict(pool.map([2])), pool.width) == ({2: 4}, 2)


@pytest.mark.slow
def test_a_scheduler_lost_between_jobs_is_named(cluster):
    with open_pool(square, scheduler=cluster.scheduler_address) as pool:
        assert dict(pool.map([2])) == {2: 4}
        cluster.close()
        with pytest.raises(ClusterError, match="scheduler is gone"):
            dict(pool.map([4]))


@pytest.mark.slow
def test_a_worker_without_arcmine_is_named_before_any_job(cluster):
    lacking = next(iter(cluster.scheduler.workers))
    with cluster.get_client() as client:
        client.run(lambda: sys.modules.update(reasoner=None), workers=[lacking])
    with pytest.raises(ClusterError, match=f"version of arcmine for Dask's worker at {lacking}$"):
        open_pool(square, scheduler=cluster.scheduler_address)


@pytest.mark.slow
def test_a_worker_that_joins_with_another_arcmine_is_named_before_its_result_is_used(
    cluster, tmp_path
):
    (other := tmp_path / "dsl.py").write_text("VERSION = 0")

    def pretend():
        sys.modules["dsl"].__spec__.origin = str(other)

    with open_pool(square, scheduler=cluster.scheduler_address) as pool:
        known = set(cluster.scheduler.workers)
        cluster.scale(3)
        cluster.wait_for_workers(3)
        (new,) = set(cluster.scheduler.workers) - known
        with cluster.get_client() as client:
            client.run(lambda: __import__("dsl") and pretend(), workers=[new])
        with pytest.raises(ClusterError, match=f"version of arcmine for Dask's worker at {new}$"):
            next(pool.map([2]))


@pytest.mark.slow
def test_a_cluster_that_stays_without_workers_is_given_up(cluster, monkeypatch):
    monkeypatch.setattr("mining.workers.base.POLL_SECONDS", 0.05)
    monkeypatch.setattr("mining.workers.cluster.PATIENCE_MINUTES", 0)
    with open_pool(square, scheduler=cluster.scheduler_address) as pool:
        cluster.scale(0)
        with pytest.raises(ClusterError, match="has had no worker"):
            dict(pool.map([7]))

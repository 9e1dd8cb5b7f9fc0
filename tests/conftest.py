"""Settings that every test shares: seeded properties, and no trace left outside the test."""

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ARCMINE_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def cluster():
    """A real Dask cluster of two worker processes, on loopback."""
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as running:
        yield running

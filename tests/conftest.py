"""Settings that every test shares: seeded properties, and no trace left outside the test."""

import os

import pytest
from hypothesis import HealthCheck, settings

PROVIDERS = ("OPENAI", "ANTHROPIC", "GEMINI", "GOOGLE", "AZURE", "XAI", "GROQ", "TOGETHER")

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
def isolated_user(tmp_path_factory, monkeypatch):
    """Hide the user's keys, reply cache and arcmine.toml."""
    for name in [name for name in os.environ if name.startswith(PROVIDERS)]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("ARCMINE_CONFIG", raising=False)
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))
    monkeypatch.setenv("ARCMINE_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def cluster():
    """A real Dask cluster of two worker processes, on loopback."""
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as running:
        yield running


@pytest.fixture
def in_process(monkeypatch):
    """Run per-task work on one thread of the test's process, which starts at once."""
    from mining.workers import Threads

    monkeypatch.setattr("mining.workers.pool.Processes", lambda function, _: Threads(function, 1))


@pytest.fixture
def db(tmp_path):
    """Where a test's store goes."""
    return tmp_path / "store.duckdb"

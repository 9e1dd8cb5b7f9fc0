import pytest

from mining.clusters import compiling_umap
from tests.support.clusters import store_of, tactic


@pytest.mark.parametrize(
    ("tactics", "workers", "compiled", "points"),
    [(120, 2, False, [120]), (120, 2, True, []), (120, 1, False, []), (20, 2, False, [])],
)
def test_umap_is_compiled_aside_only_if_it_will_be_needed_and_a_core_is_free(
    tmp_path, monkeypatch, tactics, workers, compiled, points
):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    if compiled:
        (tmp_path / "umap").mkdir()
    started = []
    monkeypatch.setattr("mining.workers.Processes.start", lambda _, job: started.append(job[0]))
    store = store_of(tmp_path, *(tactic(f"t{n}", "Fill", f"holes {n}") for n in range(tactics)))
    with compiling_umap(store, workers):
        assert started == points

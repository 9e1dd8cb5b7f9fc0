"""Compiling UMAP in another process, while a build's single-threaded stages leave a core idle."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from mining.clusters.embedding import normalized
from mining.clusters.neighbors import FEWEST_FOR_NEIGHBORS
from mining.clusters.reducing import pooled_umap
from mining.clusters.sampling import SAMPLE_SIZE
from mining.clusters.settings import last_settings
from mining.clusters.umap_import import is_compiled
from mining.store import Store
from mining.store.rows.clusters import Recipe
from mining.store.rows.programs import TacticRow
from mining.workers import Processes, available_cores


@contextmanager
def compiling_umap(store: Store, workers: int | None) -> Iterator[None]:
    """Compile UMAP meanwhile, if this machine never has and the store's tactics will need it."""
    with Processes(_lay_out_noise, 1) as pool:
        if not is_compiled() and (workers or available_cores()) > 1:
            count = min(store.counts(TacticRow)[TacticRow.table], SAMPLE_SIZE)
            if count >= FEWEST_FOR_NEIGHBORS:
                pool.start((count, replace(last_settings(store).recipe, runs=1)))
        yield


def _lay_out_noise(job: tuple[int, Recipe]) -> None:
    """UMAP chooses its code by the recipe and the number of points, so these are the store's."""
    from tqdm import tqdm

    # UMAP's bar would make a semaphore, and Python warns of one whose process was ended.
    tqdm.set_lock(threading.RLock())
    count, recipe = job
    points = np.random.default_rng(0).normal(size=(count, 2 * recipe.dimensions))
    pooled_umap(normalized(points.astype(np.float32)), recipe, seed=0)

"""Running one function over a stream of jobs: in processes, in threads, or on a Dask cluster."""

from mining.workers.base import BACKLOG, Failure, Pool
from mining.workers.kernels import compile_kernels
from mining.workers.local import Processes, available_cores
from mining.workers.pool import open_pool
from mining.workers.threads import Threads

__all__ = [
    "BACKLOG",
    "Failure",
    "Pool",
    "Processes",
    "Threads",
    "available_cores",
    "compile_kernels",
    "open_pool",
]

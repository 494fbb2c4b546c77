"""Runs a job on photos, and chooses where."""

import itertools
from collections.abc import Generator, Iterable

from fernface._support.runtime import thread_count
from fernface.bulk.base import Job, Record, process
from fernface.bulk.photos import Photo

# Processes scale further than threads but take longer to start.
_LEAST_FOR_PROCESSES = 256


def run(
    job: Job, photos: Iterable[Photo], workers: int | None = None, ray: str | None = None
) -> Generator[Record]:
    """A record per photo, in the photos' order. `job` must be picklable.

    `workers` defaults to every core. `ray` is a cluster's address, or "local" for a private instance.
    """
    cores = thread_count(workers)
    rest = iter(photos)
    first = list(itertools.islice(rest, _LEAST_FOR_PROCESSES))
    if first and not isinstance(first[0], Photo):
        raise TypeError(f"photos: expected Photos(*paths), got {type(photos).__name__}")
    everything = itertools.chain(first, rest)
    if ray is not None and first:
        from fernface.bulk.on_ray import run_on_ray

        yield from run_on_ray(job, everything, workers, ray)
    elif cores == 1 or len(first) <= 1:
        yield from (process(job, photo, cores) for photo in everything)
    else:
        from fernface.bulk import pools

        run_on_pool = pools.run_on_threads if len(first) < _LEAST_FOR_PROCESSES else pools.run_on_processes
        yield from run_on_pool(job, everything, cores)

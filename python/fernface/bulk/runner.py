"""Runs a job on photos, and chooses where."""

import itertools
import os
import stat
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar

from fernface.bulk.photos import Photo
from fernface.errors import USER_ERRORS, describe
from fernface.runtime import thread_count

# Takes a photo and the threads that it may use, and gives a dictionary of plain values per face.
Job = Callable[[Photo, int], list[dict[str, Any]]]
# {"path": ..., "faces": [...]} or {"path": ..., "error": ...}
Record = dict[str, Any]

# Processes scale further than threads but take longer to start.
_LEAST_FOR_PROCESSES = 256

_Item = TypeVar("_Item")


def run(
    job: Job, photos: Iterable[Photo], workers: int | None = None, ray: str | None = None
) -> Generator[Record, None, None]:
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


def process(job: Job, photo: Photo, threads: int = 1) -> Record:
    try:
        if stat.S_ISFIFO(os.stat(photo.path).st_mode):  # noqa: PTH116  opening it would wait for ever
            raise ValueError(f"{photo.path}: expected a file, got a pipe")
        return {"path": photo.path, "faces": job(photo, threads)}
    except USER_ERRORS as error:
        return {"path": photo.path, "error": describe(error)}
    except Exception as error:  # one odd file must not end a long run, and then end each resumed one
        return {"path": photo.path, "error": f"{photo.path}: unexpected {type(error).__name__}: {error}"}


def batched(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    rest = iter(items)
    while batch := list(itertools.islice(rest, size)):
        yield batch

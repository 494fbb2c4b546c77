"""Runs a job on photos, and chooses where."""

import itertools
from collections.abc import Generator, Iterable
from contextlib import closing

from fernface._support.runtime import thread_count
from fernface.bulk.base import RETRY, Job, Record, process
from fernface.bulk.photos import Photo, Photos

# Processes scale further than threads but take longer to start.
_LEAST_FOR_PROCESSES = 256


def run(
    job: Job, photos: Iterable[Photo], workers: int | None = None, ray: str | None = None
) -> Generator[Record]:
    """Run a job on many photos, holding only a few at a time.

    Parameters
    ----------
    job : callable
        `Find`, `Align`, `Identify`, or any picklable ``job(photo, threads)`` that returns a list of
        dictionaries. Worker processes start afresh, so a script needs ``if __name__ == "__main__":``.
    photos : Photos or iterable of Photo
        Taken only as the records are.
    workers : int, optional
        The cores to use; by default all.
    ray : str, optional
        A Ray cluster's address, "auto", or "local" for a private instance. By default Ray is not used.

    Yields
    ------
    dict
        ``{"path": ..., "faces": [...]}`` or ``{"path": ..., "error": ...}``, in the photos' order.

    Raises
    ------
    OSError
        For a failure that is no fault of one photo: the disk is full, an input's drive has gone, the
        workers cannot start, or Ray fails.
    TypeError
        If `photos` holds bare paths.

    Examples
    --------
    >>> import fernface as ff
    >>> for record in ff.bulk.run(ff.bulk.Find(), ff.bulk.Photos("photo.jpg")):
    ...     print(record["path"], len(record["faces"]))
    photo.jpg 1
    """
    with closing(attempt(job, photos, workers, ray)) as records:
        for record in records:
            if "error" in record and isinstance(photos, Photos):
                photos.require_folder(record["path"])
            record.pop(RETRY, None)
            yield record


def attempt(job: Job, photos: Iterable[Photo], workers: int | None, ray: str | None) -> Generator[Record]:
    """The records as `process` makes them, from wherever suits this many photos."""
    cores = thread_count(workers, "workers")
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

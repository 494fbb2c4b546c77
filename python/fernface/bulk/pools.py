"""Jobs on this machine's cores. Only a few photos are in flight, and records come back in order."""

import functools
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import batched

from fernface._support.files import discard_drafts
from fernface._support.messages import show_warnings_plainly
from fernface.bulk.base import Job, Record, process
from fernface.bulk.photos import Photo

_BATCH = 16
_BATCHES_PER_WORKER = 4

_worker_job: Job  # set once in each worker process


def run_on_threads(job: Job, photos: Iterable[Photo], workers: int) -> Iterator[Record]:
    work = functools.partial(_process_all, job=job)
    return _in_order(ThreadPoolExecutor(workers), work, batched(photos, 1, strict=False), workers, deque())


def run_on_processes(job: Job, photos: Iterable[Photo], workers: int) -> Iterator[Record]:
    """If a worker dies, the photos in flight are tried again one by one to find the one to blame."""
    batches = batched(photos, _BATCH, strict=False)
    while True:
        in_flight: deque[Sequence[Photo]] = deque()
        try:
            yield from _in_order(_start_pool(job, workers), _process_all, batches, workers, in_flight)
            return
        except BrokenExecutor:
            yield from run_one_by_one(job, deque(photo for batch in in_flight for photo in batch))


def _in_order(
    pool: Executor,
    work: Callable[[Sequence[Photo]], list[Record]],
    batches: Iterator[Sequence[Photo]],
    workers: int,
    in_flight: deque[Sequence[Photo]],
) -> Iterator[Record]:
    futures: deque[Future[list[Record]]] = deque()
    try:
        while True:
            while len(futures) < workers * _BATCHES_PER_WORKER and (batch := next(batches, None)):
                in_flight.append(batch)
                futures.append(pool.submit(work, batch))
            if not futures:
                return
            yield from futures.popleft().result()
            in_flight.popleft()
    finally:
        pool.shutdown(cancel_futures=True)


def run_one_by_one(job: Job, photos: deque[Photo]) -> Iterator[Record]:
    """In a child process, so that a file that kills it gets a record with an error."""
    while photos:
        with _start_pool(job, 1) as pool:
            if pool.submit(_process_all, []).exception():
                raise OSError("worker processes cannot start; a script needs `if __name__ == '__main__':`")
            try:
                while photos:
                    yield from pool.submit(_process_all, [photos[0]]).result()
                    photos.popleft()
            except BrokenExecutor:
                path = photos.popleft().path
                yield {"path": path, "error": f"{path}: the worker died on this file (out of memory?)"}


def _start_pool(job: Job, workers: int) -> ProcessPoolExecutor:
    if sys.platform == "win32":
        workers = min(workers, 61)  # Python refuses more there
    with ExitStack() as stack:
        if sys.platform != "win32":
            # Python's resource tracker starts here and inherits the mask. It must outlive a hangup.
            stack.callback(
                signal.pthread_sigmask,
                signal.SIG_SETMASK,
                signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP]),
            )
        # Forking is unsafe once the caller has threads, such as a progress bar's.
        return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (job,))


def _start_worker(job: Job) -> None:
    import threadpoolctl

    global _worker_job
    _worker_job = job
    show_warnings_plainly()
    threadpoolctl.threadpool_limits(1)
    # Freeing one large block raises glibc's mmap threshold, so that each photo reuses the last one's pages.
    bytes(24 << 20)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C and a closed terminal are the parent's to handle
    signal.signal(signal.SIGTERM, _die)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _die()


def _die(*_: object) -> None:
    discard_drafts()
    os._exit(1)


def _process_all(photos: Sequence[Photo], job: Job | None = None) -> list[Record]:
    return [process(job or _worker_job, photo) for photo in photos]

"""Jobs on Ray Data. Workers open the photos by path, so a cluster needs a shared file system."""

import json
import logging
import os
import socket
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import batched
from pathlib import Path
from typing import Any

from fernface._support.runtime import import_extra, thread_count
from fernface.bulk.base import Job, Record, process
from fernface.bulk.photos import Photo
from fernface.bulk.pools import run_one_by_one
from fernface.bulk.private_ray import private_ray

# Ray Data holds a data set's whole input, so a long run is a series of data sets.
_PHOTOS_PER_CPU = 4096
_PHOTOS_PER_TASK = 128
_QUIET = {"logging_level": logging.ERROR, "log_to_driver": False}

_jobs: dict[str, Job] = {}  # a worker's current job, by its reference


def run_on_ray(job: Job, photos: Iterable[Photo], workers: int | None, address: str) -> Iterator[Record]:
    with private_ray(thread_count(workers), **_QUIET) if address == "local" else _cluster(address) as ray:
        import_extra("ray.data", "ray", "--ray")
        shared = {"job": ray.put(job), "folder": str(Path.cwd())}
        shared["attempts"] = ray.remote(num_cpus=0, max_restarts=-1, max_task_retries=-1)(_Attempts).remote()
        cpus = max(1, int(ray.cluster_resources().get("CPU", 1)))
        for part in batched(photos, _PHOTOS_PER_CPU * cpus, strict=False):
            # Rows travel as JSON, which keeps odd file names and ragged records intact.
            size = min(_PHOTOS_PER_TASK, -(-len(part) // (4 * cpus)))
            tasks = [{"photos": json.dumps(batch)} for batch in batched(part, size, strict=False)]
            dataset = ray.data.from_items(tasks, override_num_blocks=len(tasks))
            _configure(dataset.context)
            limit = {"compute": ray.data.TaskPoolStrategy(size=workers)} if workers else {}
            results = dataset.map(_process_task, fn_kwargs=shared, **limit)
            try:
                for row in results.iter_rows():
                    yield from json.loads(row["records"])
            except ray.exceptions.RayError as error:
                raise OSError(f"Ray failed: {str(error).strip().splitlines()[-1]}") from None


class _Attempts:
    """Ray repeats a task for as long as its worker dies, and does not tell the task."""

    def __init__(self) -> None:
        self._counts: Counter[Photo] = Counter()

    def begin(self, first: Photo) -> int:
        self._counts[first] += 1
        return self._counts[first]

    def end(self, first: Photo) -> None:
        del self._counts[first]


def _process_task(row: dict[str, str], job: Any, folder: str, attempts: Any) -> dict[str, str]:
    import ray

    if job.hex() not in _jobs:
        _jobs.clear()
        _jobs[job.hex()] = ray.get(job)
    with suppress(OSError):  # absolute paths work without it
        os.chdir(folder)
    photos = [Photo(*photo) for photo in json.loads(row["photos"])]
    if ray.get(attempts.begin.remote(photos[0])) == 1:
        records = [process(_jobs[job.hex()], photo) for photo in photos]
    else:
        records = list(run_one_by_one(_jobs[job.hex()], deque(photos)))
    attempts.end.remote(photos[0])
    return {"records": json.dumps(records)}


def _require_reachable(address: str) -> None:
    """Ray itself would go on trying a mistyped address for many minutes."""
    host, _, port = address.removeprefix("ray://").rpartition(":")
    if host and port.isdecimal():
        try:
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        except (OSError, OverflowError) as error:
            raise ConnectionError(f"ray: no cluster answers at {address} ({error})") from None


def _configure(context: Any) -> None:
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)


@contextmanager
def _cluster(address: str) -> Iterator[Any]:
    """The module `ray`, connected to a running cluster unless the program is connected already."""
    _require_reachable(address)
    ray = import_extra("ray", "ray", "--ray")
    if ray.is_initialized():
        yield ray
        return
    try:
        ray.init(address, **_QUIET)
        yield ray
    finally:
        ray.shutdown()

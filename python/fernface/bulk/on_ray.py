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
from unittest import mock

from fernface._support.runtime import import_extra, thread_count
from fernface.bulk.base import Job, Record, process
from fernface.bulk.photos import Photo
from fernface.bulk.pools import run_one_by_one

# Ray Data holds a data set's whole input, so a long run is a series of data sets.
_PHOTOS_PER_CPU = 4096
_PHOTOS_PER_TASK = 128
_OBJECT_STORE_BYTES = 256 << 20
# Read when Ray is imported. The first binds a private instance to loopback on every system; without it,
# Ray probes a public address to learn this machine's own, and listens there.
_PRIVATE_SETTINGS = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}

_jobs: dict[str, Job] = {}  # a worker's current job, by its reference


def run_on_ray(job: Job, photos: Iterable[Photo], workers: int | None, address: str) -> Iterator[Record]:
    _require_reachable(address)
    with _connected(address, workers) as ray:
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
def _connected(address: str, workers: int | None) -> Iterator[Any]:
    with mock.patch.dict(os.environ, _PRIVATE_SETTINGS if address == "local" else {}):
        ray = import_extra("ray", "ray", "--ray")
        import_extra("ray.data", "ray", "--ray")
        if ray.is_initialized():
            if address == "local":
                raise ValueError("ray: this program is connected to Ray already; pass 'auto' to use that")
            yield ray
            return
        options = {"logging_level": logging.ERROR, "log_to_driver": False}
        try:
            if address == "local":
                _start_private(ray, thread_count(workers), options)
            else:
                ray.init(address, **options)
            yield ray
        finally:
            ray.shutdown()


def _start_private(ray: Any, cpus: int, options: dict[str, Any]) -> None:
    # Even with the dashboard and usage reports off, Ray's API server asks the cloud providers' metadata
    # addresses where it runs, and no setting stops it. Ray Data does not need that server. Declaring no
    # TPUs avoids the same question about them.
    with (
        mock.patch("ray._private.node.Node.start_api_server"),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
    ):
        ray.init(
            "local", num_cpus=cpus, num_gpus=0, resources={"TPU": 0}, include_dashboard=False,
            object_store_memory=_OBJECT_STORE_BYTES, **options,
        )  # fmt: skip

"""A Ray instance that listens on loopback and contacts no other host. Only this file touches Ray's internals.

Left alone, Ray reaches out in four places:

- It sends usage reports. An environment variable stops them.
- It connects a socket to a public DNS server to learn this machine's address, and listens there. Another
  variable keeps it on loopback.
- It asks Google's metadata service about TPUs, unless told that there are none.
- Its API server asks the metadata services of three clouds where it runs, even with the dashboard and the
  reports off. No setting stops that, so the server, which Ray Data does not need, is not started.
"""

import importlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from fernface._support.runtime import import_extra

# The releases for which the list above holds. pyproject.toml states the same range.
OLDEST, FIRST_UNCHECKED = (2, 55), (2, 62)
_ENVIRONMENT = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
_OBJECT_STORE_BYTES = 256 << 20


@contextmanager
def private_ray(cpus: int, **options: Any) -> Iterator[Any]:
    """The module `ray`, connected to a new instance. Every setting is put back afterwards."""
    with ExitStack() as stack:
        for name, value in _ENVIRONMENT.items():
            if name in os.environ:
                stack.callback(os.environ.__setitem__, name, os.environ[name])
            else:
                stack.callback(os.environ.pop, name, None)
            os.environ[name] = value
        ray = import_extra("ray", "ray", "--ray")
        if not OLDEST <= tuple(map(int, ray.__version__.split(".")[:2])) < FIRST_UNCHECKED:
            raise ImportError(
                f"ray: a private instance of Ray {ray.__version__} is not known to stay off the network; "
                "install the version that the 'ray' extra names, or give a cluster's address"
            )
        if ray.is_initialized():
            raise ValueError("ray: this program is connected to Ray already; pass 'auto' to use that")
        for owner, name, replacement in (
            (importlib.import_module("ray._private.node").Node, "start_api_server", lambda *_, **__: None),
            # Ray reads the variable on import, which the program may have done already.
            (importlib.import_module("ray._private.ray_constants"), "ENABLE_RAY_CLUSTER", False),
        ):
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        stack.callback(ray.shutdown)
        ray.init(
            "local", num_cpus=cpus, num_gpus=0, resources={"TPU": 0}, include_dashboard=False,
            object_store_memory=_OBJECT_STORE_BYTES, **options,
        )  # fmt: skip
        yield ray

"""ONNX models, run by onnxruntime."""

import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from fernface._support.files import StrPath, read_bytes
from fernface._support.modelfile import MAX_MODEL_BYTES


class Port(NamedTuple):
    """An input or output of a network."""

    name: str
    shape: tuple[int | None, ...]  # None where the model leaves a length open
    type: str  # as onnxruntime spells it, such as "tensor(float)"


class Network:
    """A model that can be shared between threads, pickled, and used after `fork`.

    A session cannot be pickled, and a threaded one hangs after `fork`. So the model's bytes are
    kept, and each process makes its own single-threaded session on first use.
    """

    def __init__(self, model: bytes, name: str = "model") -> None:
        self.model = model
        self.name = name  # for messages
        self._sessions: dict[int, Any] = {}
        self._locks: dict[int, threading.Lock] = {}

    @classmethod
    def load(cls, path: StrPath) -> Network:
        """Weights in files beside the model are taken in, so that `model` is always whole."""
        model = read_bytes(path, MAX_MODEL_BYTES)
        # Importing onnx is slow, and the key "location" is in every model that has such files.
        if b"\n\x08location" in model:
            import onnx

            try:
                model = onnx.load(os.fspath(path), "protobuf").SerializeToString()
            except Exception as error:  # onnx's and protobuf's errors share no base
                raise ValueError(f"{path}: cannot read the weights beside it ({_reason(error)})") from None
        return cls(model, os.fspath(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.model, self.name)

    @property
    def inputs(self) -> list[Port]:
        return [_port(node) for node in self._session().get_inputs()]

    @property
    def outputs(self) -> list[Port]:
        return [_port(node) for node in self._session().get_outputs()]

    @property
    def metadata(self) -> dict[str, str]:
        """The model's `metadata_props`."""
        return dict(self._session().get_modelmeta().custom_metadata_map)

    def run(
        self, inputs: Mapping[str, NDArray[Any]], outputs: Sequence[str] | None = None
    ) -> list[NDArray[Any]]:
        """The named outputs, or all of them. Releases the GIL."""
        session = self._session()
        try:
            return session.run(outputs, dict(inputs))
        except Exception as error:  # onnxruntime's errors have no narrower base
            raise ValueError(f"{self.name}: the network failed ({_reason(error)})") from None

    def _session(self) -> Any:
        process = os.getpid()
        if process not in self._sessions:
            with self._locks.setdefault(process, threading.Lock()):
                if process not in self._sessions:
                    self._sessions[process] = self._start()
        return self._sessions[process]

    def _start(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4  # errors arrive as exceptions
        try:
            session = onnxruntime.InferenceSession(
                self.model, options, providers=["CPUExecutionProvider"], enable_fallback=0
            )
            # Text that is not UTF-8 fails only once it is read.
            dict(session.get_modelmeta().custom_metadata_map)
            list(map(_port, session.get_inputs() + session.get_outputs()))
        except Exception as error:
            raise ValueError(f"{self.name}: not a usable ONNX model ({_reason(error)})") from None
        return session


def _port(node: Any) -> Port:
    shape = tuple(length if isinstance(length, int) and length > 0 else None for length in node.shape)
    return Port(node.name, shape, node.type)


def _reason(error: Exception) -> str:
    return " ".join(str(error).split())[:300]

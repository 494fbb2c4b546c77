"""The one model format: a NumPy .npz of named arrays, with JSON metadata in the array "metadata"."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fernface._support.files import StrPath, written_whole

FORMAT_VERSION = 1
MAX_MODEL_BYTES = 1 << 30
BUNDLED = Path(__file__).parents[1] / "models"


@dataclass(frozen=True, eq=False)
class ModelFile:
    """A model's content, as its file holds it.

    Attributes
    ----------
    kind : str
        Names the algorithm.
    arrays : mapping of str to ndarray
        The weights.
    metadata : mapping
        Plain values: the layout, the training data and the command.
    """

    kind: str
    arrays: Mapping[str, NDArray[Any]]
    metadata: Mapping[str, Any]

    @staticmethod
    def grouped(name: str, arrays: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
        """Give arrays the names from which `group` finds them again.

        Parameters
        ----------
        name : str
            The group's name.
        arrays : mapping of str to ndarray
            Its arrays.

        Returns
        -------
        dict of str to ndarray
            The same, with the group's name before each one's.
        """
        return {f"{name}.{key}": array for key, array in arrays.items()}

    def group(self, name: str) -> dict[str, NDArray[Any]]:
        """Find the arrays of one group.

        Parameters
        ----------
        name : str
            The group's name.

        Returns
        -------
        dict of str to ndarray
            Its arrays, by their own names.

        Raises
        ------
        KeyError
            If there is no such group.
        """
        prefix = f"{name}."
        arrays = {key[len(prefix) :]: array for key, array in self.arrays.items() if key.startswith(prefix)}
        if not arrays:
            raise KeyError(name)
        return arrays

    def save(self, path: StrPath) -> None:
        """Write the file, whole or not at all.

        Parameters
        ----------
        path : str or path
            Its name.
        """
        header = json.dumps({**self.metadata, "format": FORMAT_VERSION, "kind": self.kind})
        arrays: dict[str, Any] = {**self.arrays, "metadata": np.frombuffer(header.encode(), np.uint8)}
        with written_whole(path) as draft, draft.open("wb") as file:
            np.savez_compressed(file, **arrays)

    @classmethod
    def load(cls, path: StrPath) -> ModelFile:
        """Read a model file.

        Parameters
        ----------
        path : str or path
            Its name.

        Returns
        -------
        ModelFile
            What it holds.

        Raises
        ------
        ValueError
            If it is no model, is damaged, or has a later format.
        """
        with Path(path).open("rb") as file, blamed_on(path), np.lib.npyio.NpzFile(file) as archive:
            assert archive.zip is not None
            if sum(entry.file_size for entry in archive.zip.infolist()) > MAX_MODEL_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_MODEL_BYTES >> 20} MiB")
            arrays = {name: np.asarray(archive[name]) for name in archive.files}
            metadata = dict(json.loads(arrays.pop("metadata").tobytes()))
            if (version := metadata.pop("format")) != FORMAT_VERSION:
                raise ValueError(f"it has format {version}, and this release reads format {FORMAT_VERSION}")
            for name, array in arrays.items():
                if array.dtype.kind not in "biu" and not (
                    array.dtype.kind == "f" and np.isfinite(array).all()
                ):
                    raise ValueError(f"its array '{name}' must hold finite, real numbers")
            return cls(str(metadata.pop("kind")), arrays, metadata)


@contextmanager
def blamed_on(path: StrPath) -> Iterator[None]:
    """Turn whatever goes wrong while a model is unpacked and built into one error naming its file."""
    try:
        with np.errstate(over="raise", invalid="raise", divide="raise"):
            yield
    except ImportError:
        raise
    except Exception as error:  # zipfile, NumPy and json each raise many kinds
        reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise ValueError(f"{path}: not a usable fernface model: {reason}") from None

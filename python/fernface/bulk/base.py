"""A job, and the record that it makes of one photo."""

import os
import stat
from collections.abc import Callable
from typing import Any

from fernface._support.errors import USER_ERRORS, describe
from fernface.bulk.photos import Photo

# Takes a photo and the threads that it may use, and gives a dictionary of plain values per face.
Job = Callable[[Photo, int], list[dict[str, Any]]]
# {"path": ..., "faces": [...]} or {"path": ..., "error": ...}
Record = dict[str, Any]


def process(job: Job, photo: Photo, threads: int = 1) -> Record:
    try:
        if stat.S_ISFIFO(os.stat(photo.path).st_mode):  # noqa: PTH116  opening it would wait for ever
            raise ValueError(f"{photo.path}: expected a file, got a pipe")
        return {"path": photo.path, "faces": job(photo, threads)}
    except USER_ERRORS as error:
        return {"path": photo.path, "error": describe(error)}
    except Exception as error:  # one odd file must not end a long run, and then end each resumed one
        return {"path": photo.path, "error": f"{photo.path}: unexpected {type(error).__name__}: {error}"}

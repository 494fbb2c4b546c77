"""A job, and the record that it makes of one photo."""

import errno
import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fernface._support.errors import USER_ERRORS, describe
from fernface.bulk.photos import Photo

# Takes a photo and the threads that it may use, and gives a dictionary of plain values per face.
Job = Callable[[Photo, int], list[dict[str, Any]]]
# {"path": ..., "faces": [...]} or {"path": ..., "error": ...}
Record = dict[str, Any]
# In a record, marks an error that the file's content did not cause, so that it may be gone next time.
RETRY = "retry"
# These stop every photo alike, if they come from anything but reading the photo itself.
_RUN_FAILURES = frozenset(
    {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EPERM, errno.EMFILE}
    | {errno.EIO, errno.ENODEV, errno.ENXIO, errno.ESTALE, errno.ENOTCONN, errno.EHOSTDOWN, errno.ETIMEDOUT}
)


def process(job: Job, photo: Photo, threads: int = 1) -> Record:
    """The photo's record. A failure that is no fault of this photo is raised instead."""
    try:
        if stat.S_ISFIFO(os.stat(photo.path).st_mode):  # noqa: PTH116  opening it would wait for ever
            raise ValueError(f"{photo.path}: expected a file, got a pipe")
        return {"path": photo.path, "faces": job(photo, threads)}
    except ValueError as error:
        return {"path": photo.path, "error": describe(error)}
    except USER_ERRORS as error:
        if isinstance(error, OSError) and _stops_the_run(error, photo):
            raise
        return {"path": photo.path, "error": describe(error), RETRY: True}
    except Exception as error:  # one odd file must not end a long run, and then end each resumed one
        return {"path": photo.path, "error": f"{photo.path}: unexpected {type(error).__name__}: {error}"}


def _stops_the_run(error: OSError, photo: Photo) -> bool:
    # Path() drops a leading ./, so that both spellings of the photo's name agree.
    return error.errno in _RUN_FAILURES and Path(str(error.filename)) != Path(photo.path)

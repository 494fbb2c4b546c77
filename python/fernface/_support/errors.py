"""Telling a user's mistake from a bug."""

# What bad input or a missing package raises. Anything else is a bug and keeps its traceback.
USER_ERRORS = (ValueError, OSError, ImportError, MemoryError)


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename is not None:
        return f"{error.filename}: {error.strerror}"
    return str(error) or type(error).__name__

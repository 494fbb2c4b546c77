"""The command line. Records go to standard output; messages and progress go to standard error."""

import gc
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs this process's own arguments, unless others are given."""
    if arguments is None:
        gc.disable()  # collecting during the imports takes a fifth of a short run; `app` turns it on again
    from fernface.cli.app import run

    run(arguments)

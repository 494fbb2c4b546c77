"""Messages for a person, on standard error."""

import sys
import warnings


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that a name cannot steer the terminal."""
    return "".join(
        ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" else c for c in text
    )


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def show_warnings_plainly() -> None:
    """In a process of fernface's own: a line per warning, and none of Pillow's, which name no file."""
    warnings.showwarning = lambda message, *_, **__: say(f"fernface: {message}")
    warnings.filterwarnings("ignore", module=r"PIL\.")

"""Ending tidily when the process is asked to."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

TERMINATION = ("SIGTERM", "SIGHUP")


@contextmanager
def handling(names: tuple[str, ...], handler: Callable[[int], object]) -> Iterator[None]:
    """Handle those of the signals that this system has, unless they are ignored, as under nohup."""
    allowed = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in names if allowed and hasattr(signal, name)]
    before = {
        number: signal.signal(number, lambda received, _: handler(received))
        for number in numbers
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def exit_on_termination() -> AbstractContextManager[None]:
    """Make SIGTERM and SIGHUP unwind the stack, as Ctrl-C does, so that drafts are removed."""
    received: list[int] = []

    def leave(number: int) -> None:
        if not received:  # a closing terminal sends two, and the second would cut the cleaning short
            received.append(number)
            raise SystemExit(128 + number)

    return handling(TERMINATION, leave)

"""Checks of single numbers and named options, so that a wrong one never reaches a binding."""

import math
import operator
from collections.abc import Collection
from numbers import Real
from typing import Any


def whole_number(value: Any, name: str) -> int:
    """`value` as an int that fits the core's 32 bits."""
    try:
        number = operator.index(value)
    except TypeError:
        raise ValueError(f"{name}: expected a whole number, got {value!r}") from None
    if abs(number) >= 2**31:
        raise ValueError(f"{name}: {number} is out of range")
    return number


def real_number(value: Any, name: str, *, finite: bool = True) -> float:
    """`value` as a float, which may be infinite or NaN only if `finite` is off."""
    if not isinstance(value, (float, int, Real)) or (finite and not math.isfinite(value)):
        raise ValueError(f"{name}: expected a {'finite ' * finite}number, got {value!r}")
    return float(value)


def one_of(value: Any, name: str, choices: Collection[str]) -> None:
    """Refuse a `value` that is not among the `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name}: expected one of {', '.join(choices)}, got {value!r}")

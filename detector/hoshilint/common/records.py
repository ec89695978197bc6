"""Copies of large frozen dataclasses."""

from typing import TypeVar

T = TypeVar("T")


def changed(record: T, **changes: object) -> T:
    """As `dataclasses.replace`, which is ten times slower for twenty fields, for a class with no slots or checks."""
    if not changes.keys() <= vars(record).keys():
        raise TypeError(f"{type(record).__name__} has no field {min(changes.keys() - vars(record).keys())!r}")
    copy = object.__new__(type(record))
    object.__setattr__(copy, "__dict__", vars(record) | changes)
    return copy

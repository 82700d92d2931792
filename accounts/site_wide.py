"""Reads of what staff set for the whole site, which a batch of requests can share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
_kept: ContextVar[dict[object, Any]] = ContextVar("kept")


def shareable(read: Callable[[*_Arguments], _Result]) -> Callable[[*_Arguments], _Result]:
    @wraps(read)
    def shared(*arguments: *_Arguments) -> _Result:
        kept: dict[object, _Result] = _kept.get({})
        if (key := (read, arguments)) not in kept:
            kept[key] = read(*arguments)
        return kept[key]

    return shared


@contextmanager
def read_once() -> Iterator[None]:
    """For a block in which staff cannot save. Its readers get the same objects, and change none."""
    token = _kept.set({})
    try:
        yield
    finally:
        _kept.reset(token)

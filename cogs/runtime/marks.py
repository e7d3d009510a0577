"""Finds the methods of a cog that a decorator has marked."""

import functools
import inspect
from typing import Any


def marked(cog: object, mark: str) -> list[Any]:
    kind: type = type(cog)
    return [getattr(cog, name) for name in _names(kind, mark)]


@functools.cache
def _names(kind: type, mark: str) -> list[str]:
    return [name for name, _ in inspect.getmembers(kind, lambda member: hasattr(member, mark))]

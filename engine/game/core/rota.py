"""Whose turn it is among timers that are due, so that a crowd of one kind or in one server holds up no other."""

from collections import deque
from collections.abc import Iterator
from typing import Any

Lane = tuple[Any, ...]
"""A kind, a server and perhaps more. Timers in one lane go oldest first."""
_Tree = dict[Any, "_Tree"]


class Rota:
    """The lanes that may hold something due. Kinds take turns, within a kind its servers do, and so on."""

    def __init__(self) -> None:
        self._tree: _Tree = {}

    def __bool__(self) -> bool:
        return bool(self._tree)

    def __iter__(self) -> Iterator[Lane]:
        return _in_turn(self._tree) if self._tree else iter(())

    def add(self, lane: Lane) -> None:
        tree = self._tree
        for key in lane:
            tree = tree.setdefault(key, {})

    def of_every_kind(self, *rest: Any) -> list[Lane]:
        """The lanes that differ only in their kind."""
        return [(kind, *rest) for kind in self._tree if len(self._path((kind, *rest))) > len(rest)]

    def served(self, lane: Lane) -> None:
        """It goes to the back, and so do its server and its kind."""
        for tree, key in self._path(lane):
            tree[key] = tree.pop(key)

    def drop(self, lane: Lane) -> None:
        for tree, key in reversed(self._path(lane)):
            if not tree[key]:
                del tree[key]

    def _path(self, lane: Lane) -> list[tuple[_Tree, Any]]:
        path, tree = [], self._tree
        for key in lane:
            if key not in tree:
                break
            path.append((tree, key))
            tree = tree[key]
        return path


def _in_turn(tree: _Tree) -> Iterator[Lane]:
    if not tree:
        yield ()
    later: deque[tuple[Any, Iterator[Lane]]] = deque()
    for key, branch in tree.items():
        lanes = _in_turn(branch)
        yield key, *next(lanes)
        later.append((key, lanes))
    while later:
        key, lanes = later.popleft()
        if (lane := next(lanes, None)) is not None:
            yield key, *lane
            later.append((key, lanes))

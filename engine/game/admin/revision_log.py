"""The numbered revisions of a server's rules, or of one of its formats, and the way back and forth through them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.game.core.context import Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.servers import RevisionRow, read_revisions
from engine.storage.tables.rules import format_revisions, proposals, revisions
from engine.versioning import Json


@dataclass(frozen=True, slots=True)
class Revision:
    number: int
    author: str
    made_at: int
    action: str
    changes: dict[str, tuple[Any, Any]]


class Links(NamedTuple):
    """The revisions that an undo and a redo would bring back."""

    undo_to: int | None = None
    redo_to: int | None = None


@dataclass(frozen=True, slots=True)
class RevisionLog:
    scope: Scope
    latest: int
    format: str = ""
    """Its key; empty for the server's rules."""

    async def rows(self, numbers: Collection[int]) -> list[RevisionRow]:
        """Those that exist, newest first."""
        wanted = [number for number in numbers if 0 < number <= self.latest]
        table = format_revisions if self.format else revisions
        where = [table.c.number.in_(wanted), *([table.c.format == self.format] if self.format else [])]
        return await read_revisions(self.scope.tx, self.scope.server.id, *where, limit=len(wanted), table=table)

    async def links(self) -> Links:
        row = await self._row(self.latest)
        return Links(row.undo_to, row.redo_to) if row else Links()

    async def back(self) -> tuple[RevisionRow | None, Links]:
        """What an undo brings back (None for the defaults). Undoing again goes further, rather than undo the undo."""
        if (number := (await self.links()).undo_to) is None:
            raise Refusal("format_nothing_to_undo" if self.format else "nothing_to_undo")
        earlier = await self._row(number)
        return earlier, Links(earlier.undo_to if earlier else None, self.latest)

    async def forward(self) -> tuple[RevisionRow, Links]:
        """What a redo brings back. It takes back undos, the latest first, until some other change is made."""
        if not (undone := await self._row((await self.links()).redo_to or 0)):
            raise Refusal("format_nothing_to_redo" if self.format else "nothing_to_redo")
        return undone, Links(self.latest, undone.redo_to)

    async def append(self, admin: Who, action: str, rules: Json, links: Links) -> int:
        """Returns its number. Whatever was proposed before it is dropped."""
        tx, number = self.scope.tx, self.latest + 1
        owner = {"server_id": self.scope.server.id} | ({"format": self.format} if self.format else {})
        await tx.insert_new(
            format_revisions if self.format else revisions,
            number=number,
            author_id=admin.user_id,
            author_name=admin.name,
            made_at=self.scope.now,
            action=action,
            rules=rules,
            **owner,
            **links._asdict(),
        )
        await tx.delete(proposals, *(proposals.c[name] == value for name, value in owner.items()))
        return number

    async def _row(self, number: int) -> RevisionRow | None:
        return next(iter(await self.rows([number])), None)

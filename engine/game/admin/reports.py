"""The reports that wait for admins.

An admin never sees, counts or closes one that is about them, except the server's owner: every report has a reader.
"""

from sqlalchemy import ColumnElement, select

from engine.game.admin.audit import record
from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import Page, locate
from engine.storage.tables.reports import ReportRow as ReportRow
from engine.storage.tables.reports import reports


async def waiting(game: Game, admin: Who, *, owner: bool = False) -> int:
    async with game.scope(admin.server_id) as scope:
        return await scope.tx.count(reports, *_open_to(admin, owner))


async def read(game: Game, admin: Who, page: int = 1, *, owner: bool = False) -> Page[ReportRow]:
    """One to a page, oldest first."""
    async with game.scope(admin.server_id) as scope:
        page, skipped = locate(page, total := await scope.tx.count(reports, *_open_to(admin, owner)), 1)
        oldest = select(reports).where(*_open_to(admin, owner)).order_by(reports.c.id)
        return Page(await scope.tx.all(ReportRow, oldest.limit(1).offset(skipped)), page, total, 1)


async def close(game: Game, admin: Who, report_id: int, *, owner: bool = False) -> None:
    async with game.scope(admin.server_id, write=True) as scope:
        if not await scope.tx.update(reports, reports.c.id == report_id, *_open_to(admin, owner), closed=True):
            raise Refusal("report_closed")
        await record(scope, admin, "report_closed")  # naming nobody, since the reported may read the log


def _open_to(admin: Who, owner: bool) -> tuple[ColumnElement[bool], ...]:
    here = reports.c.server_id == admin.server_id, ~reports.c.closed
    return here if owner else (*here, reports.c.subject_id.is_distinct_from(admin.user_id))

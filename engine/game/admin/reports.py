"""The reports that wait for admins. An admin never sees, counts or closes one that is about them."""

from sqlalchemy import ColumnElement, select

from engine.game.admin.audit import record
from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import Page, locate
from engine.storage.tables.reports import ReportRow as ReportRow
from engine.storage.tables.reports import reports


async def waiting(game: Game, admin: Who) -> int:
    async with game.scope(admin.server_id) as scope:
        return await scope.tx.count(reports, *_open_to(admin))


async def read(game: Game, admin: Who, page: int = 1) -> Page[ReportRow]:
    """One to a page, oldest first."""
    async with game.scope(admin.server_id) as scope:
        page, skipped = locate(page, total := await scope.tx.count(reports, *_open_to(admin)), 1)
        oldest = select(reports).where(*_open_to(admin)).order_by(reports.c.id)
        return Page(await scope.tx.all(ReportRow, oldest.limit(1).offset(skipped)), page, total, 1)


async def close(game: Game, admin: Who, report_id: int) -> None:
    async with game.scope(admin.server_id, write=True) as scope:
        if not await scope.tx.update(reports, reports.c.id == report_id, *_open_to(admin), closed=True):
            raise Refusal("report_closed")
        await record(scope, admin, "report_closed")  # naming nobody, since the reported may read the log


def _open_to(admin: Who) -> tuple[ColumnElement[bool], ...]:
    return (
        reports.c.server_id == admin.server_id,
        ~reports.c.closed,
        reports.c.subject_id.is_distinct_from(admin.user_id),
    )

"""Reporting a name, a trade or a fault to the server's admins, or appealing a ban. It needs no account."""

from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.context import DAY_MS, Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.economy.trading import finished_by
from engine.storage.tables.reports import ReportRow, reports
from engine.storage.tables.trades import TradeRow, trades

LONGEST_TEXT = 500
A_DAY, OPEN_EACH, OPEN_IN_ALL = 3, 5, 200


class Topic(NamedTuple):
    kind: str
    """name, trade, fault or appeal."""
    about: int = 0
    """The member's Discord id, or the trade's id."""


async def check(game: Game, who: Who, topic: Topic) -> Who | None:
    """Refuses before anything is typed. Returns whom it is about."""
    async with game.scope(who.server_id) as scope:
        subject = await _subject(scope, who, topic)
        await _require_room(scope, who)
        return subject


async def send(game: Game, who: Who, topic: Topic, text: str) -> Who | None:
    """Returns whom it is about."""
    if len(text) > LONGEST_TEXT:
        raise Refusal("text_too_long", limit=LONGEST_TEXT)
    if not (text := " ".join(text.split())):
        raise Refusal("report_empty")
    async with game.scope(who.server_id, write=True) as scope:
        subject = await _subject(scope, who, topic)
        report = {
            "server_id": who.server_id,
            "kind": topic.kind,
            "reporter_id": who.user_id,
            "subject_id": subject and subject.user_id,
            "trade": topic.about if topic.kind == "trade" else None,
            "text": text,
            "closed": False,
        }
        if await scope.tx.value(select(reports.c.id).filter_by(**report)):  # it arrived twice
            return subject
        await _require_room(scope, who)
        names = {"reporter_name": who.name, "subject_name": subject.name if subject else ""}
        await scope.tx.insert_all(reports, [report | names | {"at": scope.now}])
        return subject


async def appeal_waits(game: Game, who: Who) -> bool:
    theirs = select(reports.c.id).filter_by(server_id=who.server_id, reporter_id=who.user_id)
    async with game.database.read() as tx:
        return bool(await tx.column(theirs.filter_by(kind="appeal", closed=False)))


async def exported(scope: Scope, user_id: int) -> list[dict[str, object]]:
    """Only those that they sent: the words of one about them could tell who wrote it."""
    sent = select(*reports.c["at", "kind", "trade", "text", "closed"]).order_by(reports.c.id)
    return await scope.tx.mappings(sent.filter_by(server_id=scope.server.id, reporter_id=user_id))


async def _subject(scope: Scope, who: Who, topic: Topic) -> Who | None:
    """Whom it is about."""
    if topic.kind == "appeal" and who.user_id not in scope.server.banned:
        raise Refusal("nothing_to_appeal")
    if topic.kind in ("fault", "appeal"):
        return None
    if topic.kind == "name":
        if topic.about == who.user_id:
            raise Refusal("report_self")
        named = await scope.find_player(topic.about)
        return Who(who.server_id, topic.about, named.name if named else "")
    if topic.kind != "trade":
        raise Refusal("stale")
    player = await scope.find_player(who.user_id)
    theirs = player and select(trades).where(trades.c.id == topic.about, *finished_by(scope.for_player(player)))
    if not player or theirs is None or not (trade := await scope.tx.first(TradeRow, theirs)):
        raise Refusal("report_not_your_trade")
    if not (partner_id := trade.second_id if trade.first_id == player.id else trade.first_id):
        return None
    partner = (await scope.for_player_id(partner_id)).player
    return Who(who.server_id, partner.user_id, partner.name)


async def _require_room(scope: Scope, who: Who) -> None:
    own = select(reports).filter_by(server_id=who.server_id, reporter_id=who.user_id).order_by(reports.c.at.desc())
    sent = await scope.tx.all(ReportRow, own)
    today = [each.at for each in sent if abs(scope.now - each.at) < DAY_MS]
    if sum(not each.closed for each in sent) >= OPEN_EACH:
        raise Refusal("reports_open", limit=OPEN_EACH)
    if len(today) >= A_DAY:
        raise Refusal("reports_today", limit=A_DAY, when=today[A_DAY - 1] + DAY_MS)
    if await scope.tx.count(reports, reports.c.server_id == who.server_id, ~reports.c.closed) >= OPEN_IN_ALL:
        raise Refusal("reports_full", limit=OPEN_IN_ALL)

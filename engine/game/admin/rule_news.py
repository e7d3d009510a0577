"""Announces changes of rules and formats. A burst of them is read back from the audit log, as one net change."""

from collections.abc import Sequence

from sqlalchemy import func, select

from engine.content.rules.keys import differences
from engine.content.rules.stored import unpack_rules
from engine.game.admin.layers import Layer
from engine.game.core import notices
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Scope
from engine.game.core.duel_formats import all_formats, format_called
from engine.game.core.servers import DEFAULT_RULES, read_revisions
from engine.storage.tables.rules import revisions
from engine.storage.tables.servers import AuditRow, audit
from engine.storage.tables.timers import alarms
from engine.versioning import Json

RULE_NEWS = "rule_news"
QUIET_MS = 2 * 60_000
LONGEST_WAIT_MS = 10 * 60_000


async def note_action(scope: Scope, action: str) -> None:
    """Call once it is in the audit log. The alarm's subject is the burst's first entry there."""
    if not scope.server.announce_channel_id or not (action == "rules" or action.startswith("format.")):
        return
    tx, server_id = scope.tx, scope.server.id
    first = await tx.value(select(alarms.c.subject).filter_by(server_id=server_id, kind=scope.alarms.rule_news))
    first = first or await tx.value(select(func.max(audit.c.id)).filter_by(server_id=server_id))
    began_at = await tx.value(select(audit.c.at).filter_by(id=int(first)))
    await set_alarm(scope, scope.alarms.rule_news, first, min(scope.now + QUIET_MS, began_at + LONGEST_WAIT_MS))


async def announce(scope: Scope, first: str) -> None:
    burst = select(audit).where(audit.c.server_id == scope.server.id, audit.c.id >= int(first)).order_by(audit.c.id)
    entries = await scope.tx.all(AuditRow, burst)
    default = format_called(scope.server.standing, scope.pack, None)
    former = [each.detail["was"] for each in entries if each.action in ("format.default", "format.no_default")]
    changes = await _rules(scope, entries)
    overriding = Layer(scope.server.standing, scope.pack).overriding(changes)
    news = {
        "rules": changes,
        "overridden": {key: [[each.key, each.name] for each in formats] for key, formats in overriding.items()},
        "events": [each.name for each in scope.server.events if changes.keys() & each.in_force],
        "formats": await _formats(scope, entries),
        "default": [default.key, default.name] if former and former[0] != default.key else None,
    }
    if any(news.values()) and (channel_id := scope.server.announce_channel_id):
        await notices.post_once(scope, RULE_NEWS, channel_id, news)


async def _rules(scope: Scope, entries: Sequence[AuditRow]) -> Json:
    if not (numbers := [each.detail["revision"] for each in entries if each.action == "rules"]):
        return {}
    before = await read_revisions(scope.tx, scope.server.id, revisions.c.number < numbers[0], limit=1)
    return differences(unpack_rules(before[0].rules).rules if before else DEFAULT_RULES, scope.server.standing.rules)


async def _formats(scope: Scope, entries: Sequence[AuditRow]) -> list[Json]:
    """Each has its name before and after, which is None where it did not exist."""
    names, found = {each.key: each.name for each in await all_formats(scope)}, dict[str, Json]()
    for entry in (each for each in entries if each.action.startswith("format.") and each.detail["format"]):
        key, detail = entry.detail["format"], entry.detail
        was = None if entry.action == "format.create" else detail.get("old", detail["name"])
        told = found.setdefault(key, {"key": key, "was": was, "name": names.get(key), "told": {}})["told"]
        for name, (old, new) in detail.get("told", {}).items():
            told[name] = told[name][0] if name in told else old, new
    for each in found.values():
        each["told"] = {name: (old, new) for name, (old, new) in each["told"].items() if old != new and each["name"]}
    return [each for each in found.values() if each["told"] or each["was"] != each["name"]]

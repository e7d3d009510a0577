"""The admins' hub, the end of the set-up, the check of permissions and the audit log."""

from collections.abc import Mapping, Sequence

import discord

from cogs.ui.event_words import planned_words
from cogs.ui.format_names import format_label
from cogs.ui.markup import inert, moment, plain
from cogs.ui.pager import pager
from cogs.ui.permissions import NEEDED_PERMISSIONS
from cogs.ui.screen import BRAND, WARNING, Button, Menu, Option, Row, Screen, lines
from cogs.ui.screens.admin.rule_changes import change_lines
from cogs.ui.screens.admin.rules import unread_line
from cogs.ui.screens.admin.setup import Warnings, hub_button, language_words, state_lines
from cogs.ui.text import Text
from cogs.ui.time_words import schedule_words, zone_name
from engine.content.rules.stored import read_told
from engine.game.admin.audit import Entry
from engine.game.admin.overview import Overview
from engine.game.admin.revisions import Revision
from engine.game.core.context import Who
from engine.game.core.notice_trouble import NoticeTroubleRow
from engine.game.core.paging import Page
from engine.game.seasons.schedule import Schedule
from engine.game.tournaments.store import Tournament

HUB = (
    (("setup", "setup", "🧭"), ("rules", "rules", "📜"), ("events", "events", "🎉")),
    (("tournaments", "tournaments", "🏆"), ("setup:board", "board", "📊")),
    (
        ("admin_activity", "activity", "📈"),
        ("season_end", "season", "🏁"),
    ),
    (("admin_check", "check", "🔎"), ("audit", "audit", "🧾")),
)
"""Rows of buttons, each as its route, its name in the catalogue and its emoji."""
LISTED = 25
"""Names on one line, and in a menu."""
AUDIT_ROOM = 200
"""Characters for the changes of one revision."""


def hub_screen(t: Text, now: Overview, banned: Sequence[Who], deletions: Sequence[Entry]) -> Screen:
    """The way to all that admins do. Holders of the admin role have no other, since Discord hides the commands."""
    barred = [Option(str(each.user_id), each.name or t("member.unnamed", id=str(each.user_id))) for each in banned]
    stage = "off" if now.server.stage else "on"
    rows: list[Row] = [
        *([Button(route, t(f"hub.{name}"), emoji) for route, name, emoji in row] for row in HUB),
        [Button(f"admin_stage:{stage}", t(f"stage_switch.hub.{stage}"), "🖼️")],
        [Menu("member_pick", t("hub.member"), (), of_members=True)],
        [Menu("member_banned", t("hub.banned"), barred)] if barred else [],
    ]
    return Screen(t("hub.title"), _notes(t, now, banned, deletions), rows)


def summary_screen(
    t: Text,
    now: Overview,
    cup: Tournament | None,
    warnings: Warnings,
    banned: Sequence[Who],
    deletions: Sequence[Entry],
) -> Screen:
    wrong = dict.fromkeys(filter(None, warnings.values()))
    body = lines(state_lines(t, now, cup, warnings), *wrong, "", _notes(t, now, banned, deletions))
    rows: list[Row] = [[Button("setup", t("hub.setup"), "🧭"), hub_button(t)]]
    return Screen(t("setup.summary"), body, rows, footer=t("setup.saved"), colour=WARNING if wrong else BRAND)


def _notes(t: Text, now: Overview, banned: Sequence[Who], deletions: Sequence[Entry]) -> str:
    server = now.server
    members = [inert(each.name, 24) or f"<@{each.user_id}>" for each in banned]
    species = [plain(t.species(each)) for each in server.rules.battle.banned_species]
    moves = [plain(t.move(each)) for each in server.rules.battle.banned_moves]
    return lines(
        unread_line(t, server),
        *(_trouble(t, each) for each in now.troubles),
        t("arena.season", season=server.season),
        None if server.stage else t("stage_switch.hub_state"),
        t("arena.bans", bans=_some(t, members, len(server.banned))),
        t("arena.banned_species", bans=_some(t, species, len(species))),
        t("arena.banned_moves", bans=_some(t, moves, len(moves))),
        *(_entry(t, each) for each in deletions),
    )


def check_screen(
    t: Text,
    found: Mapping[int, discord.Permissions],
    deletions: Sequence[Entry],
    role_id: int | None,
    role_warning: str | None,
    troubles: Sequence[NoticeTroubleRow],
) -> Screen:
    """`found` is by channel id. The role is the champion's."""
    missing = {channel_id: missing_line(t, channel_id, permissions) for channel_id, permissions in found.items()}
    told: list[str | None] = [line or t("arena.check.fine", channel=each) for each, line in missing.items()]
    told.append(role_warning or (t("champion.fine", role=role_id) if role_id else None))
    told += [_trouble(t, each) for each in troubles]
    trouble = role_warning or troubles or any(missing.values())
    told += [_entry(t, each) for each in deletions]
    return Screen(t("arena.check.title"), lines(*told), [[hub_button(t)]], colour=WARNING if trouble else BRAND)


def missing_line(t: Text, channel_id: int, permissions: discord.Permissions) -> str | None:
    missing = [t(f"permission.{each}") for each in NEEDED_PERMISSIONS if not getattr(permissions, each)]
    return t("arena.check.missing", channel=channel_id, missing=", ".join(missing)) if missing else None


def audit_screen(t: Text, page: Page[Entry], revisions: Sequence[Revision]) -> Screen:
    """`revisions` are those that the page's entries made."""
    made = {each.number: each for each in revisions}
    told = [_entry(t, each, made.get(each.note.values.get("revision", 0))) for each in page.items]
    footer = t("page.of", page=page.number, last=page.last)
    return Screen(
        t("arena.audit"), lines(*told) or t("arena.no_audit"), [pager("audit", page), [hub_button(t)]], footer=footer
    )


def _trouble(t: Text, row: NoticeTroubleRow) -> str:
    return t("notice.trouble.line", channel=row.channel_id, when=moment(row.at), why=t(f"notice.trouble.{row.reason}"))


def _entry(t: Text, entry: Entry, revision: Revision | None = None) -> str:
    note, nobody = entry.note, t("rival.duel")
    if entry.is_deletion or note.key.startswith("audit.unasked."):
        return f"{moment(entry.at)} {t.note(note, target=plain(entry.target) or nobody)}"
    if revision:
        deed = t(f"audit.revised.{revision.action}", revision=revision.number)
        deed = lines(deed, change_lines(t, revision.changes, AUDIT_ROOM) or t("rules.mended"))
    elif note.key.startswith("audit.format."):
        told = change_lines(t, read_told(note.values.get("told", {})), AUDIT_ROOM)
        deed = lines(t.note(note, name=format_label(t, note.values["format"], note.values["name"])), told or None)
    elif note.key.startswith("audit.event."):
        told = change_lines(t, read_told(note.values.get("told", {})), AUDIT_ROOM)
        deed = lines(t.note(note, schedule=planned_words(t, note.values)), told or None)
    elif note.key == "audit.schedule":
        deed = t(note.key, schedule=schedule_words(t, Schedule(**note.values)))
    elif note.key == "audit.time_zone":
        deed = t(note.key, zone=zone_name(t, note.values["zone"], entry.at))
    elif note.key == "audit.language":
        deed = t("audit.language", language=language_words(t, note.values["language"]))
    else:
        if note.key == "audit.murder" and not note.values["level"]:
            note = note._replace(key="audit.no_murder")
        deed = t.note(note, target=plain(entry.target) or nobody)
    return f"{moment(entry.at)} **{plain(entry.actor) or nobody}** {deed}"


def _some(t: Text, names: Sequence[str], total: int) -> str:
    listed = ", ".join(names[:LISTED]) or t("arena.none")
    return t("arena.and_more", names=listed, more=total - LISTED) if total > LISTED else listed

"""A server's set-up, as its admins see it."""

import discord

from cogs.ui.markup import moment, plain
from cogs.ui.pager import pager
from cogs.ui.permissions import NEEDED_PERMISSIONS
from cogs.ui.screen import BRAND, WARNING, Screen, lines
from cogs.ui.screens.rules import unread_line
from cogs.ui.text import Text
from config.catalogue import closest, language_name, languages
from engine.game.admin.audit import Entry
from engine.game.core.paging import Page
from engine.game.core.servers import Server


def overview_screen(t: Text, server: Server) -> Screen:
    language = language_name(closest(server.language, languages())) if server.language else t("language.auto")
    return Screen(
        title=t("arena.title"),
        body=lines(
            unread_line(t, server),
            t("arena.channels", channels=" ".join(f"<#{each}>" for each in sorted(server.channels)) or t("arena.all")),
            t("arena.language", language=language),
            t("arena.role", role=f"<@&{server.admin_role_id}>" if server.admin_role_id else t("arena.no_role")),
            t("arena.season", season=server.season),
            t("arena.bans", bans=len(server.banned)),
        ),
    )


def check_screen(t: Text, found: dict[int, discord.Permissions | None]) -> Screen:
    """By channel id; None for a channel that is gone."""
    told, trouble = [], False
    for channel_id, permissions in found.items():
        missing = [t(f"permission.{each}") for each in NEEDED_PERMISSIONS if not getattr(permissions, each, True)]
        key = "gone" if permissions is None else "missing" if missing else "fine"
        told.append(t(f"arena.check.{key}", channel=channel_id, missing=", ".join(missing)))
        trouble |= key != "fine"
    return Screen(t("arena.check.title"), lines(*told), colour=WARNING if trouble else BRAND)


def audit_screen(t: Text, page: Page[Entry]) -> Screen:
    nobody = t("rival.duel")
    told = [
        f"{moment(each.at)} **{plain(each.actor) or nobody}** {t.note(each.note, target=plain(each.target) or nobody)}"
        for each in page.items
    ]
    footer = t("page.of", page=page.number, last=page.last)
    return Screen(t("arena.audit"), lines(*told) or t("arena.no_audit"), [pager("audit", page)], footer=footer)

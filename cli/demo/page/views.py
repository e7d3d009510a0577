"""What the page is told, as plain data."""

from collections.abc import Iterator, Sequence

import discord
import simcord

from cli.demo import internals
from cli.demo.members import Json, Member
from cli.demo.world import World
from config.catalogue import ENGLISH, catalogue, closest, language_name, languages

WORDS = "demo.page."
_SLASH, _ON_A_MEMBER = discord.AppCommandType.chat_input.value, discord.AppCommandType.user.value
_NESTED = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)


def setting(world: World, viewer: Member) -> Json:
    """All that drawing a message needs, beside the message."""
    locale, guild = world.locale_of(viewer.id), world.guild
    words = catalogue(ENGLISH) | catalogue(closest(locale, languages()))
    return {
        "viewer": str(viewer.id),
        "locale": locale,
        "words": {key.removeprefix(WORDS): text for key, text in words.items() if key.startswith(WORDS)},
        "now": world.clock.now(),
        "cdn": internals.CDN,
        "mascot": world.bot.texts.emojis.portrait(world.game.pack.starters[0].id),
        "members": {str(each.id): each.name for each in world.actors},
        "roles": {str(each.id): name for name, each in guild.roles.items() if each.id != guild.id},
        "channels": {str(each.id): name for name, each in guild.channels.items()},
    }


def players(world: World, viewers: Sequence[Member]) -> list[Json]:
    spoken = (language_name(closest(world.locale_of(each.id), languages())) for each in viewers)
    return [
        {"id": str(each.id), "name": each.actor.name, "language": language}
        for each, language in zip(viewers, spoken, strict=True)
    ]


def commands(world: World, viewer: Member, channel: simcord.ChannelHandle) -> Json:
    """With the translations that the bot registered, as Discord would show them."""
    locale = world.locale_of(viewer.id)

    def local(item: Json, field: str) -> str:
        return str((item.get(f"{field}_localizations") or {}).get(locale) or item.get(field, ""))

    def option(item: Json) -> Json:
        limits = ("type", "required", "autocomplete", "min_value", "max_value", "min_length", "max_length")
        choices = [{"label": local(each, "name"), "value": each["value"]} for each in item.get("choices") or ()]
        named = {"name": item["name"], "label": local(item, "name"), "description": local(item, "description")}
        return named | {"choices": choices} | {key: item[key] for key in limits if key in item}

    def leaves(*path: Json) -> Iterator[Json]:
        options = path[-1].get("options") or ()
        if nested := [each for each in options if each["type"] in _NESTED]:
            for each in nested:
                yield from leaves(*path, each)
        else:
            yield {
                "name": " ".join(each["name"] for each in path),
                "label": " ".join(local(each, "name") for each in path),
                "description": local(path[-1], "description"),
                "options": [option(each) for each in options],
            }

    slash, on_members = (internals.commands(world.env, viewer.id, channel.id, kind) for kind in (_SLASH, _ON_A_MEMBER))
    slash.sort(key=lambda each: (each["name"] != "start", bool(each.get("default_member_permissions"))))  # admins' last
    return {
        "commands": [leaf for each in slash for leaf in leaves(each)],
        "memberCommands": [{"value": each["name"], "label": local(each, "name")} for each in on_members],
    }

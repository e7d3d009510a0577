"""Every use of simcord's private parts, its `backend` among them. They are why its version is pinned."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest import mock

import simcord
import simcord.interactions
from simcord.backend import cdn, serializers

from engine.game.core.context import DAY_MS

Json = dict[str, Any]

CDN = cdn.CDN_BASE
FONTS = Path(simcord.__file__).parent / "preview" / "static" / "fonts"
"""Noto's fonts, which simcord ships."""
IDLE_SECONDS = 0.001
"""How often simcord looks whether the bot is done; its own 50 ms would make everything crawl."""
_PRESS, _BUTTON, _MENU = 3, 2, 3


def prepare(env: simcord.Env, bot_name: str) -> None:
    env.backend.bot_user.name = bot_name
    env._settle_internal = functools.partial(env._settle_internal, idle=IDLE_SECONDS)  # type: ignore[method-assign]


@contextlib.contextmanager
def locales(locale_of: Callable[[int], str]) -> Iterator[None]:
    """simcord's members all speak en-US."""
    build = simcord.interactions.base_payload

    def localised(*arguments: Any, **options: Any) -> Any:
        record, payload = build(*arguments, **options)
        return record, payload | {"locale": locale_of(options["user_id"])}

    with mock.patch.object(simcord.interactions, "base_payload", localised):
        yield


def create_user(env: simcord.Env, name: str, days_old: int, *, bot: bool) -> simcord.UserHandle:
    """An id tells its account's age, and simcord's are all made this instant."""
    with mock.patch.object(env.backend, "snowflake", return_value=env.backend.snowflake() - (days_old * DAY_MS << 22)):
        return env.create_user(name, bot=bot)


def set_owner(env: simcord.Env, guild_id: int, user_id: int) -> None:
    env.backend.guilds[guild_id].owner_id = user_id


def as_the_bot(env: simcord.Env) -> contextlib.AbstractContextManager[None]:
    return env._bot_scope()


def without_settling(env: simcord.Env) -> contextlib.AbstractContextManager[Any]:
    return mock.patch.object(env, "_settle_internal", mock.AsyncMock())


def move_clock(env: simcord.Env, seconds: float) -> None:
    """Without running what falls due."""
    env.backend.advance_clock(seconds)


def messages(env: simcord.Env, channel_id: int) -> list[simcord.ResponseMessage]:
    """Oldest first. The public `history` builds discord.py's objects, which is too slow for every frame."""
    return [simcord.ResponseMessage(env, each) for each in env.backend.messages.get(channel_id, {}).values()]


def is_visible(message: simcord.ResponseMessage, user_id: int) -> bool:
    return message._message.visible_to(user_id)


def payload(env: simcord.Env, message: simcord.ResponseMessage) -> Json:
    """As Discord would send it."""
    return dict(serializers.message_payload(env.backend, message._message))


def attachment(env: simcord.Env, url: str) -> bytes | None:
    return env.backend.cdn.get(url)


def commands(env: simcord.Env, user_id: int, channel_id: int, kind: int) -> list[Json]:
    """As the bot registered them: those that this member may use there."""
    return env.backend.visible_commands(user_id=user_id, channel_id=channel_id, type=kind)


async def press(
    env: simcord.Env,
    actor: simcord.MemberActor,
    channel: simcord.ChannelHandle,
    message: simcord.ResponseMessage,
    custom_id: str,
    values: Sequence[str],
) -> simcord.InteractionResult:
    """Discord takes a press on a control that an edit has just removed. simcord's `click` and `select` do not."""
    kind: Json = {"component_type": _MENU, "values": list(values)} if values else {"component_type": _BUTTON}
    data, extra = {"custom_id": custom_id, **kind}, {"message": payload(env, message)}
    return await actor._dispatch_interaction(_PRESS, channel, data, extra=extra, source_message_id=message.id)

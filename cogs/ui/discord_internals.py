"""All that leans on discord.py's private parts, which is why its version is pinned. Each says what it gains."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import app_commands
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

from cogs.ui.screen import Json

_UPDATE = discord.InteractionResponseType.message_update.value
_COMPONENTS_V2 = discord.MessageFlags.components_v2.flag

# The two edits below carry every frame of a battle. The public calls build a Message from each answer.
# In 15 interleaved pairs on a panel with a picture and 11 buttons, that cost 1.01 ms of CPU an edit against 0.86.


class Rows(NamedTuple):
    """All that those edits ask of a view. A real one makes a future and reads the system's random source."""

    components: list[Json]

    def to_components(self) -> list[Json]:
        return self.components

    def has_components_v2(self) -> bool:
        return True


async def edit_by_token(client: discord.Client, token: str, follow_up_id: int | None, **message: Any) -> Json:
    adapter = async_context.get()
    if payload := _without_files(message):
        route = _route("PATCH", "webhooks", client.application_id, token, f"messages/{follow_up_id or '@original'}")
        answer: Json = await adapter.request(route, _session(client), payload=payload)
        return answer
    edit: Any = adapter.edit_webhook_message if follow_up_id else adapter.edit_original_interaction_response
    where = [client.application_id, token, *([follow_up_id] if follow_up_id else [])]
    with handle_message_parameters(**message) as request:
        edited: Json = await edit(*where, session=_session(client), **request._asdict())
    return edited


async def edit_pressed(interaction: discord.Interaction, **message: Any) -> Json:
    """The message is asked back only for the ids of its files. Without any, its own id is all that is returned."""
    adapter, session = async_context.get(), _session(interaction.client)
    if interaction.message and (payload := _without_files(message)):
        route = _route("POST", "interactions", interaction.id, interaction.token, "callback")
        asked = {"with_response": "1"} if payload["attachments"] else None
        answer = await adapter.request(route, session, payload={"type": _UPDATE, "data": payload}, params=asked)
        if not asked:
            return {"id": interaction.message.id}
    else:
        request = interaction_message_response_params(type=_UPDATE, **message)
        answer = await adapter.create_interaction_response(
            interaction.id, interaction.token, session=session, params=request
        )
    edited: Json = answer["resource"]["message"]
    return edited


def _route(method: str, kind: str, owner: int | None, token: str, rest: str) -> Route:
    route = Route(method, f"/{kind}/{owner}/{token}/{rest}")
    route.webhook_id, route.webhook_token = owner, token  # its rate bucket
    return route


def _without_files(message: Json) -> Json | None:
    """An edit's body, unless it uploads something or has no components."""
    kept = message.get("attachments", ())
    if "view" not in message or any(isinstance(each, discord.File) for each in kept):
        return None
    return {
        "content": None,
        "components": message["view"].components,
        "flags": _COMPONENTS_V2,
        "allowed_mentions": message["allowed_mentions"].to_dict(),
        "attachments": [each.to_dict() for each in kept],
    }


def read_replies_as(client: discord.Client, kind: type[aiohttp.ClientResponse]) -> None:
    """Once logged in. The public `http_trace` signals every step of a request, at 0.02 ms of CPU for each request."""
    if session := _session(client):  # a simulated Discord has none
        session._response_class = kind


def _session(client: discord.Client) -> aiohttp.ClientSession:
    session: aiohttp.ClientSession = client.http._HTTPClient__session  # type: ignore[attr-defined]
    return session


def by_id(client: discord.Client) -> discord.http.HTTPClient:
    """Requests that take ids and plain data.

    The public way to an uncached server, member or thread is two requests for one. The public sync of
    commands drops an Activity's entry point, which Discord refuses.
    """
    return client.http


def completers(
    command: app_commands.Command[Any, ..., Any],
) -> Iterator[tuple[str, Callable[..., Awaitable[list[app_commands.Choice[str]]]]]]:
    """Each option's name and autocomplete, to which there is no public way."""
    return ((each.display_name, each.autocomplete) for each in command._params.values() if each.autocomplete)

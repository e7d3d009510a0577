"""One open page: whose eyes it has, what it has been sent, and what it asks for."""

import base64
from typing import Any

import simcord

from cli.demo import internals
from cli.demo.members import Json, Member
from cli.demo.page import views
from cli.demo.world import World

MOST_MESSAGES = 100


class Gone(Exception):
    """The message or form was deleted, or is not this viewer's."""


class Tab:
    def __init__(self, world: World, viewer: Member, channel: simcord.ChannelHandle) -> None:
        self._world, self._viewer, self._channel = world, viewer, channel
        self._sent: dict[str, Json] = {}
        self._form: simcord.InteractionResult | None = None

    def opening(self) -> Json:
        world, viewer, channel = self._world, self._viewer, self._channel
        return views.setting(world, viewer) | views.commands(world, viewer, channel) | {"channel": str(channel.id)}

    def news(self) -> Json:
        """The order of the messages, and those that changed since the last call."""
        shown = (internals.payload(self._world.env, each) for each in self._visible()[-MOST_MESSAGES:])
        before, self._sent = self._sent, {each["id"]: each for each in shown}
        changed = [each for key, each in self._sent.items() if each != before.get(key)]
        return {"order": [*self._sent], "changed": changed, "now": self._world.clock.now()}

    async def act(self, request: Json) -> Json:
        actor, channel = self._viewer.actor, self._channel
        match request:
            case {"do": "suggest", "command": str(name), "option": str(option), "typed": str(typed), "values": dict()}:
                return {"choices": await actor.autocomplete(channel, name, option, typed, **self._values(request))}
            case {"do": "slash", "command": str(name), "values": dict()}:
                result = await actor.slash(channel, name, **self._values(request))
            case {"do": "on_member", "command": str(name), "member": str(member)}:
                result = await actor.context_menu(channel, name, self._value({"entity": member}))
            case {"do": "press", "message": str(message), "control": str(control), "picked": list(picked)}:
                result = await self._press(message, control, picked)
            case {"do": "submit", "values": dict()} if self._form:
                result = await actor.submit_modal(self._form, self._values(request))
            case _:
                raise ValueError("not a request that the page makes")
        if result.modal:
            self._form = result
        return {"form": result.modal} if result.acknowledged else {"refusal": "unanswered"}

    def _visible(self) -> list[simcord.ResponseMessage]:
        every = internals.messages(self._world.env, self._channel.id)
        return [each for each in every if internals.is_visible(each, self._viewer.id)]

    async def _press(self, message_id: str, control: str, picked: list[Any]) -> simcord.InteractionResult:
        if not (message := next((each for each in self._visible() if str(each.id) == message_id), None)):
            raise Gone
        if all(isinstance(each, str) for each in picked):
            return await internals.press(self._world.env, self._viewer.actor, self._channel, message, control, picked)
        return await self._viewer.actor.select(message, self._value(picked), custom_id=control)

    def _values(self, request: Json) -> dict[str, Any]:
        return {name: self._value(each) for name, each in request["values"].items()}

    def _value(self, sent: Any) -> Any:
        """Members, roles and channels become simcord's handles, and a file its name and bytes."""
        match sent:
            case list():
                return [self._value(each) for each in sent]
            case {"file": str(name), "base64": str(content)}:
                return name, base64.b64decode(content)
            case {"entity": str(wanted)}:
                guild = self._world.guild
                handles: list[Any] = [*self._world.actors, *guild.roles.values(), *guild.channels.values()]
                if not (found := [each for each in handles if str(each.id) == wanted]):
                    raise Gone
                return found[0]
        return sent

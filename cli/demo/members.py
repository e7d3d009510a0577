"""A simulated member, and a message as that member sees it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import simcord

from cli.demo import internals

Json = dict[str, Any]


@dataclass(frozen=True)
class Shown:
    """Always reads the message as it now stands."""

    message: simcord.ResponseMessage

    @property
    def id(self) -> int:
        return self.message.id

    @property
    def private(self) -> bool:
        return self.message.ephemeral

    @property
    def text(self) -> str:
        parts = [self.message.content, *(each.get("content", "") for each in self.components)]
        return "\n".join(filter(None, parts))

    @property
    def components(self) -> list[Json]:
        """Nested ones too."""
        return list(_walk(self.message.components))

    def controls(self, prefix: str = "") -> list[Json]:
        """The enabled buttons and menus whose custom_id starts with `prefix`."""
        every = (each for each in self.components if "custom_id" in each)
        return [each for each in every if each["custom_id"].startswith(prefix) and not each.get("disabled")]

    def control(self, prefix: str) -> Json:
        if not (found := self.controls(prefix)):
            raise LookupError(f"no {prefix!r} among {[each['custom_id'] for each in self.controls()]} on:\n{self.text}")
        return found[0]


@dataclass
class Member:
    env: simcord.Env
    actor: simcord.MemberActor
    channel: simcord.ChannelHandle

    @property
    def id(self) -> int:
        return self.actor.id

    @property
    def inbox(self) -> list[Shown]:
        """Every message this member can see, oldest first."""
        every = internals.messages(self.env, self.channel.id)
        return [Shown(each) for each in every if internals.is_visible(each, self.id)]

    async def slash(self, command: str, /, **options: Any) -> Shown:
        """An option may be another Member, or a file as (name, bytes)."""
        return self._answer(await self.actor.slash(self.channel, command, **_handles(options)))

    async def suggest(self, command: str, option: str, typed: str, /, **options: Any) -> list[Json]:
        return await self.actor.autocomplete(self.channel, command, option, typed, **_handles(options))

    async def press(self, shown: Shown, prefix: str, *values: str) -> Shown:
        """Press the first matching button, or pick `values` (by default the first) in a menu. Returns the answer."""
        control = shown.control(prefix)
        if "options" in control:
            picked = values or [control["options"][0]["value"]]
            return self._answer(await self.actor.select(shown.message, picked, custom_id=control["custom_id"]))
        return self._answer(await self.actor.click(shown.message, custom_id=control["custom_id"]))

    async def open_form(self, shown: Shown, prefix: str) -> simcord.InteractionResult:
        """Press a button that opens a form, which is the result's `modal`."""
        return await self.actor.click(shown.message, custom_id=shown.control(prefix)["custom_id"])

    async def submit(self, opened: simcord.InteractionResult, answers: Mapping[str, str]) -> Shown:
        """A question that `answers` leaves out is sent as it stood."""
        given, menus = (
            {**form_answers(opened), **answers},
            {q["custom_id"] for q in _questions(opened) if "options" in q},
        )
        values = {name: ([value] if value else []) if name in menus else value for name, value in given.items()}
        return self._answer(await self.actor.submit_modal(opened, values))

    async def fill(self, shown: Shown, prefix: str, answers: Mapping[str, str]) -> Shown:
        return await self.submit(await self.open_form(shown, prefix), answers)

    async def press_stale(self, shown: Shown, custom_id: str, *values: str) -> simcord.InteractionResult:
        """Press a button, or pick `values` in a menu, that this member's screen still shows, even if it is gone."""
        return await internals.press(self.env, self.actor, self.channel, shown.message, custom_id, values)

    @staticmethod
    def _answer(result: simcord.InteractionResult) -> Shown:
        if not result.response:
            raise LookupError(f"the bot did not answer with a message: {result!r}")
        return Shown(result.response)


def form_answers(opened: simcord.InteractionResult) -> dict[str, str]:
    """What an opened form holds, by question."""
    return {
        each["custom_id"]: each.get("value") or "".join(o["value"] for o in each.get("options", ()) if o["default"])
        for each in _questions(opened)
    }


def _questions(opened: simcord.InteractionResult) -> list[Json]:
    if not opened.modal:
        raise LookupError(f"the bot did not answer with a form: {opened!r}")
    return [label["component"] for label in opened.modal["components"]]


def _walk(components: Iterable[Json]) -> Iterator[Json]:
    for each in components:
        yield each
        yield from _walk(each.get("components", ()))


def _handles(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value.actor if isinstance(value, Member) else value for name, value in options.items()}

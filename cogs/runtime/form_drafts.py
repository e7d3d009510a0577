"""Discord closes a form whatever the answer. What was typed into a refused one is there when it is opened again."""

import contextlib
from collections import OrderedDict
from collections.abc import Iterator
from typing import NamedTuple

from cogs.runtime.context import Context
from cogs.ui.form import Form
from cogs.ui.stamps import pressed_id
from engine.game.core.messages import Refusal

KEPT = 256
REOPENS = "reopens_form"
"""In the extras of an interaction whose form was refused: the id of a button that opens it again."""


class _Draft(NamedTuple):
    answers: dict[str, str]
    opener: str = ""


class FormDrafts:
    def __init__(self) -> None:
        self._drafts: OrderedDict[tuple[int, int, str], _Draft] = OrderedDict()

    async def open(self, ctx: Context, form: Form, opener: str = "") -> None:
        """A refusal repeats the private button that was pressed. After a menu, `opener` is the id of such a button."""
        if ctx.on_private_message and not ctx.values:
            opener = pressed_id(ctx.interaction)
        self.keep(ctx, form.id, answers := self.kept(ctx, form.id), opener)
        await ctx.responder.ask(form.filled(answers))

    @contextlib.contextmanager
    def reading(self, ctx: Context) -> Iterator[dict[str, str]]:
        """The answers of the form that was submitted."""
        form_id = pressed_id(ctx.interaction)
        opener = self._drafts.pop(_key(ctx, form_id), _Draft({})).opener
        try:
            yield ctx.answers
        except Refusal:
            self.keep(ctx, form_id, ctx.answers, opener)
            ctx.interaction.extras[REOPENS] = opener
            raise

    def keep(self, ctx: Context, form_id: str, answers: dict[str, str], opener: str = "") -> None:
        self._drafts[_key(ctx, form_id)] = _Draft(answers, opener)
        self._drafts.move_to_end(_key(ctx, form_id))
        if len(self._drafts) > KEPT:
            self._drafts.popitem(last=False)

    def kept(self, ctx: Context, form_id: str) -> dict[str, str]:
        return self._drafts.get(_key(ctx, form_id), _Draft({})).answers


def _key(ctx: Context, form_id: str) -> tuple[int, int, str]:
    return ctx.who.server_id, ctx.who.user_id, form_id

"""Discord closes a form whatever the answer. What was typed into a refused one is there when it is opened again."""

import contextlib
from collections import OrderedDict
from collections.abc import Iterator

from cogs.runtime.context import Context
from cogs.ui.form import Form
from cogs.ui.stamps import pressed_id
from engine.game.core.messages import Refusal

KEPT = 256


class FormDrafts:
    def __init__(self) -> None:
        self._refused: OrderedDict[tuple[int, int, str], dict[str, str]] = OrderedDict()

    async def open(self, ctx: Context, form: Form) -> None:
        await ctx.responder.ask(form.filled(self._refused.get((ctx.who.server_id, ctx.who.user_id, form.id), {})))

    @contextlib.contextmanager
    def reading(self, ctx: Context) -> Iterator[dict[str, str]]:
        """The answers of the form that was submitted."""
        key = ctx.who.server_id, ctx.who.user_id, pressed_id(ctx.interaction)
        self._refused.pop(key, None)
        try:
            yield ctx.answers
        except Refusal:
            self._refused[key] = ctx.answers
            if len(self._refused) > KEPT:
                self._refused.popitem(last=False)
            raise

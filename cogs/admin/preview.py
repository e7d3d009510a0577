"""Runs the preview of a change of rules, and shows its progress and its result."""

import asyncio
import contextlib
import functools
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from cogs.runtime.context import Context
from cogs.ui.markup import bar
from cogs.ui.pictures.preview_chart import Bars, Panel, draw_chart
from cogs.ui.screen import BRAND, WARNING, Button, Picture, Screen, lines
from cogs.ui.text import Text
from engine.analysis import preview
from engine.analysis.preview import Comparison, Concern, Pair, Shift
from engine.content.rules.model import Rules
from engine.game.core.messages import Refusal

PAIRS = 2000
BUDGET_SECONDS = 8.0
PROGRESS_SECONDS = 2.0
SLICE_SECONDS = 0.02
REST_SECONDS = 0.005
MOST_AT_ONCE = 2
LISTED = 3
"""Of those that gain, and of those that lose."""

_running: set[int] = set()


async def show_preview(
    ctx: Context, current: Rules, proposed: Rules, heading: str, apply: Button, *, duels_only: bool = False
) -> None:
    t = ctx.t
    concerns = list(preview.concerns_on_paper(ctx.game.pack, proposed, duels_only=duels_only))
    if not preview.touches_duels(current, proposed):
        await ctx.reply(_screen(t, heading, concerns, t("preview.no_duels"), apply))
        return
    with _place(ctx.who.server_id):
        comparison = await _simulate(ctx, current, proposed, heading)
    concerns = [*preview.concerns_in_play(comparison), *concerns]
    screen = _screen(t, heading, concerns, _pace_lines(t, comparison), apply)
    screen.fields = [
        (t("preview.elements"), _shift_lines(t, comparison.elements, t.element)),
        (t("preview.species"), _shift_lines(t, comparison.species, t.species)),
    ]
    played = " → ".join(t(f"ruleset.{name}") for name in dict.fromkeys(preview.rulesets_played(current, proposed)))
    screen.footer = t("preview.method", played=played, duels=t.number(comparison.pairs))
    screen.picture = _chart(t, comparison)
    await ctx.update(screen)


@contextlib.contextmanager
def _place(server_id: int) -> Iterator[None]:
    if server_id in _running:
        raise Refusal("preview_running")
    if len(_running) >= MOST_AT_ONCE:
        raise Refusal("previews_busy", limit=MOST_AT_ONCE)
    _running.add(server_id)
    try:
        yield
    finally:
        _running.discard(server_id)


async def _simulate(ctx: Context, current: Rules, proposed: Rules, heading: str) -> Comparison:
    """The budget is in real seconds, not the game clock's: it bounds work."""
    began = shown = time.perf_counter()
    source, pairs = preview.play_pairs(ctx.game.pack, current, proposed, PAIRS), list[Pair]()
    await ctx.reply(_progress(ctx.t, heading, 0, 0))
    while True:
        pairs += await asyncio.to_thread(_slice, source)
        now = time.perf_counter()
        if len(pairs) == PAIRS or now - began >= BUDGET_SECONDS:
            return await asyncio.to_thread(preview.compare, pairs)
        if now - shown >= PROGRESS_SECONDS:
            shown, share = now, max(len(pairs) / PAIRS, (now - began) / BUDGET_SECONDS)
            await ctx.update(_progress(ctx.t, heading, len(pairs), share))


def _slice(source: Iterator[Pair]) -> list[Pair]:
    time.sleep(REST_SECONDS)  # leaves the interpreter to live battles
    pairs, until = [], time.perf_counter() + SLICE_SECONDS
    for pair in source:
        pairs.append(pair)
        if time.perf_counter() >= until:
            break
    return pairs


def _progress(t: Text, heading: str, pairs: int, share: float) -> Screen:
    body = lines(heading, "", bar(share, 1), t("preview.progress", duels=t.number(pairs)))
    return Screen(t("preview.title"), body, way_home=False)  # the next drawing would cover the home screen


def _screen(t: Text, heading: str, concerns: Sequence[Concern], findings: str, apply: Button) -> Screen:
    warnings = [f"⚠️ {_concern(t, each)}" for each in concerns] or [t("preview.no_concerns")]
    return Screen(
        title=t("preview.title"),
        body=lines(heading, t("preview.unchanged"), "", *warnings, "", findings),
        rows=[[apply]],
        colour=WARNING if concerns else BRAND,
    )


def _concern(t: Text, concern: Concern) -> str:
    element = concern.element and t.element(concern.element)
    return t(f"preview.concern.{concern.reason}", amount=t.number(concern.amount), element=element)


def _pace_bars(t: Text, comparison: Comparison) -> tuple[Bars, Bars]:
    (old_length, old_timeouts), (length, timeouts) = comparison.before, comparison.after
    return (
        Bars(t("preview.length"), old_length, length, f"{t.number(old_length)} s", f"{t.number(length)} s"),
        _shares(t("preview.timeouts"), old_timeouts, timeouts),
    )


def _shares(label: str, before: float, after: float) -> Bars:
    return Bars(label, before, after, f"{before:.0%}", f"{after:.0%}")


def _pace_lines(t: Text, comparison: Comparison) -> str:
    return lines(*(f"{each.label}: {each.before_text} → **{each.after_text}**" for each in _pace_bars(t, comparison)))


def _extremes(shifts: Iterable[Shift]) -> list[Shift]:
    moved = [each for each in shifts if each.beyond_noise]
    return [each for each in moved if each.change > 0][:LISTED] + [each for each in moved if each.change < 0][-LISTED:]


def _shift_lines(t: Text, shifts: Sequence[Shift], name: Callable[[str], str]) -> str:
    if not shifts:
        return t("preview.too_few")
    if moved := _extremes(shifts):
        return lines(
            *(f"{'▲' if s.change > 0 else '▼'} {name(s.name)} {s.before:.0%} → **{s.after:.0%}**" for s in moved)
        )
    largest = [s for s in dict.fromkeys((shifts[0], shifts[-1])) if abs(s.change) >= 0.01]
    return lines(
        t("preview.only_noise"),
        *(t("preview.maybe_luck", shift=f"{name(s.name)} {s.before:.0%} → {s.after:.0%}") for s in largest),
    )


def _chart(t: Text, comparison: Comparison) -> Picture:
    length, timeouts = _pace_bars(t, comparison)
    elements = [_shares(t(f"element.{s.name}"), s.before, s.after) for s in _extremes(comparison.elements)]
    species = [_shares(t.species(s.name), s.before, s.after) for s in _extremes(comparison.species)]
    panels = [
        Panel("", [length], max(length.before, length.after)),
        Panel("", [timeouts], 1),
        Panel(t("preview.elements"), elements, 1),
        Panel(t("preview.species"), species, 1),
    ]
    figures = "; ".join(f"{b.label} {b.before_text} → {b.after_text}" for panel in panels for b in panel.rows)
    draw = functools.partial(draw_chart, panels, t("preview.current"), t("preview.proposed"))
    return Picture("preview.png", t("preview.alt", figures=figures), draw)

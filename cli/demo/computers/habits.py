"""What computer members do. They may read the game, but change it only through commands and buttons.

To add a habit, write a function and list it in `HABITS`. Each member runs it once a second, so it looks for its button
before it reads the database.
"""

import re
from collections.abc import Awaitable, Callable

from sqlalchemy import select

from cli.demo.computers.computer import Computer
from cli.demo.computers.dealing import answer_trades, buy_bargains
from engine.combat.simulation import presses
from engine.game.duels import match_store
from engine.game.duels.presence import lasts_ms
from engine.storage.tables.opponents import QueueEntryRow, queue_entries

QUEUE_SECONDS = 5
"""Time to see the queue's screens before the duel takes over."""
RAIDERS = 3
"""That leaves a place for a loan."""
AMONG_FELLOWS_SECONDS = 4
"""Between presses in a battle with no person in it, because a person's press waits for theirs."""


async def accept_challenges(me: Computer) -> None:
    for button in me.sees("accept:"):
        if f"<@{me.member.id}>" in button.shown.text and me.is_due(button, after=1, again=5) and await me.is_free():
            await me.press(button)


async def take_invitations(me: Computer) -> None:
    """Only a person's, and only one member at a time."""
    for button in me.sees("queue:take:"):
        if me.is_due(button, after=QUEUE_SECONDS + me.dice.randrange(3), again=QUEUE_SECONDS):
            waiting = await _waiting(me, button.id.removeprefix("queue:take:"))
            if waiting and not waiting & me.fellows and await me.is_free():
                await me.press(button)


async def mind_the_queue(me: Computer) -> None:
    """Answer its call, and leave once no person waits."""
    for button in me.sees("ready:queue:"):
        if button.shown.private and me.is_due(button, after=1):
            await me.press(button)
    for button in me.sees("queue:leave:"):
        if button.shown.private and me.is_due(button, after=5, again=5) and await _waiting(me) <= me.fellows:
            await me.press(button)


async def join_tournaments(me: Computer) -> None:
    for button in me.sees("join:tournament:"):
        if me.is_due(button, after=me.place // 2):
            await me.press(button)


async def join_raids(me: Computer) -> None:
    """The person begins it."""
    for button in me.sees("join:raid:") if me.place < RAIDERS else ():
        if me.is_due(button, after=1 + me.place) and await me.is_free():
            await me.press(button)


async def check_in(me: Computer) -> None:
    """For a tournament's match or a series' next game, and again before a check-in lapses."""
    buttons = [*me.sees("ready:match:"), *me.sees("ready:tournament:")]
    if not buttons or me.battle or not me.is_due(buttons[0], after=me.place % 3, again=3):
        return
    async with me.world.game.player_scope(me.world.who(me.member)) as scope:
        wanted = {
            button_id
            for match in await match_store.undecided_of(scope, scope.player.id)
            for button_id in (f"ready:tournament:{match.tournament_id}", f"ready:match:{match.id}")
            if not match.state.is_playing
            and await scope.is_free(match.id)
            and scope.now - match.state.checked_in_at[match.player_ids.index(scope.player.id)]
            > 0.9 * lasts_ms(match.state)
        }
    if button := next((each for each in buttons if each.id in wanted), None):
        await me.press(button)


async def draft(me: Computer) -> None:
    """One pick a turn, by the strengths and weaknesses that the panel counts."""
    for ready in me.sees("ready:draft:")[:1]:
        edges = [int(up) - int(down) for up, down in re.findall(r"▲(\d+) ▼(\d+)", ready.shown.text)]
        picks = [each for each in me.sees("pick:") if each.shown.id == ready.shown.id and each.id.endswith(":1")]
        if edges:
            picks.sort(key=lambda each: -edges[int(each.id.split(":")[2])])
        if picks or me.is_due(ready, after=0):
            await me.press(picks[0] if picks else ready)


async def steer(me: Computer) -> None:
    """With the `skilled` policy, which sees no more than the panel shows."""
    if not (live := me.battle):
        return
    record, seat = live.record, live.record.seat_of(me.member.id)
    prefix = f"move:{record.id}:{seat}:"
    if not (panel := {each.id: each for each in me.sees(prefix)}):
        for button in me.sees(f"controls:{record.id}"):
            if button.id == f"controls:{record.id}" and me.is_due(button, after=3, again=10):
                await me.press(button)
        return
    among_fellows = all(record.participants[each].user_id in me.fellows for each in record.steered)
    if among_fellows and (me.world.clock.now() // 1000 + me.place) % AMONG_FELLOWS_SECONDS:
        return
    for action in presses(live.battle, seat, "skilled", me.dice.random):
        if prefix + action in panel:
            await me.press(panel[prefix + action])


async def _waiting(me: Computer, format_key: str | None = None) -> set[int]:
    """The user ids in the queue."""
    async with me.world.game.scope(me.world.guild.id) as scope:
        rows = await scope.tx.all(QueueEntryRow, select(queue_entries).filter_by(server_id=me.world.guild.id))
    return {each.user_id for each in rows if format_key in (None, each.format_key)}


HABITS: tuple[Callable[[Computer], Awaitable[None]], ...] = (
    steer,
    draft,
    accept_challenges,
    check_in,
    take_invitations,
    mind_the_queue,
    join_tournaments,
    join_raids,
    buy_bargains,
    answer_trades,
)

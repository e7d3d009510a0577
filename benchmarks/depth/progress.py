"""Do catching and growing pay? Each duel is played from the setup of a rated challenge that was really accepted.

Each server has one player of 14 days, who catches, feeds and climbs daily, and then takes the suggested team. Its
newcomers have only a starter, or have also made two catches and left their team alone. Seats alternate.
The ruleset measured is the server's own, which is the one that catches and suggestions are judged under.
"""

import asyncio
import math
import statistics
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.depth.figure import LAG_MS, Figure
from benchmarks.habits import ENCOUNTERS_A_SITTING, EVENING, MORNING
from benchmarks.player import FIRST_DAY, POST, Player, new_player
from engine.combat.kernel import FORFEIT
from engine.combat.registry import DEFAULT_RULESET
from engine.combat.setup import Setup
from engine.combat.simulation import Pilot, play
from engine.game import battle_loop
from engine.game.admin import revisions
from engine.game.coaching import best_team
from engine.game.core.context import DAY_MS, Who
from engine.game.core.live_battles import LiveBattle
from engine.game.creatures.ownership import owned
from engine.game.duels import challenges
from engine.game.economy import daily
from engine.game.players import signup

RULESETS = ("tempo", "formation")
DAYS = 14
NEWCOMERS = 16
"""Of each kind, on a server."""
DUELS = 4 * NEWCOMERS
"""For each figure, on a server."""
SKILLED, IDLE = Pilot("skilled", LAG_MS), Pilot()
CATCHES = "A starter and two fresh catches against a starter and loans"
VETERAN = "A 14-day player on the suggested team against a newcomer"
LEFT_IDLE = "A `skilled` newcomer against that player left idle"
TARGETS = {CATCHES: (50, 60), VETERAN: (60, 80), LEFT_IDLE: (50, 100)}


async def grow_up(player: Player) -> None:
    for day in range(1, DAYS + 1):
        for hour in (MORNING, EVENING):
            player.clock.ms = (FIRST_DAY + day) * DAY_MS + hour * 3_600_000
            if hour == MORNING:
                await daily.claim(player.game, player.who)
            for _ in range(ENCOUNTERS_A_SITTING):
                await player.capture()
            await player.pick_team()
            await player.feed()
        await player.climb(afresh=day % 7 == 1)


async def newcomer(host: Player, number: int, catches: int) -> Player:
    game, who = host.game, Who(host.who.server_id, 100 + number, "Newcomer")
    await signup.choose_starter(game, who, game.pack.starters[number % len(game.pack.starters)].id)
    player = Player(game, host.clock, who)
    while True:
        async with game.player_scope(who) as scope:
            if len(await owned(scope)) > catches:
                return player
        await player.capture()
        host.clock.ms += 60_000 * scope.rules.capture.energy_minutes


async def accepted(first: Player, second: Player, ruleset: str, seat: int) -> Setup:
    """With `first` in that seat. It is given up at once, which changes neither team."""
    game, (challenger, opponent) = first.game, (second, first) if seat else (first, second)
    offer = await challenges.challenge(game, challenger.who, opponent.who, ruleset)
    live = await challenges.accept(game, opponent.who, offer.id, POST)
    assert offer.rated and isinstance(live, LiveBattle)
    battle_loop.press(game, live, challenger.who.user_id, 0, FORFEIT)
    await battle_loop.settle(game, live)
    await battle_loop.retire(game, live)
    return live.record.setup


def points(setup: Setup, seat: int, own: Pilot, rival: Pilot) -> float:
    winner = play(setup, (rival, own) if seat else (own, rival)).finish().winner
    return 50 if winner is None else 100 * (winner == seat)


async def one_server(seed: int, starter: int, scores: dict[tuple[str, str], list[float]]) -> None:
    async with new_player(seed, starter) as veteran:
        await grow_up(veteran)
        bare = [await newcomer(veteran, number, 0) for number in range(NEWCOMERS)]
        for batch, ruleset in enumerate(RULESETS, 1):
            if ruleset != DEFAULT_RULESET:
                await revisions.set_values(veteran.game, veteran.who, {"ruleset": ruleset})
            catchers = [await newcomer(veteran, batch * NEWCOMERS + number, 2) for number in range(NEWCOMERS)]
            await best_team.apply(veteran.game, veteran.who)
            for number in range(DUELS):
                turn, place = divmod(number, NEWCOMERS)
                veteran.clock.ms += DAY_MS * (not place)  # which brings other loans
                seat, rival = (turn + place) % 2, bare[(place + turn) % NEWCOMERS]
                setup = await accepted(catchers[place], rival, ruleset, seat)
                scores[CATCHES, ruleset].append(points(setup, seat, SKILLED, SKILLED))
                setup = await accepted(veteran, rival, ruleset, seat)
                scores[VETERAN, ruleset].append(points(setup, seat, SKILLED, SKILLED))
                scores[LEFT_IDLE, ruleset].append(points(setup, 1 - seat, SKILLED, IDLE))


def figures(battles: int, seed: int) -> Iterator[Figure]:
    scores: dict[tuple[str, str], list[float]] = defaultdict(list)
    for server in range(math.ceil(battles / DUELS)):
        asyncio.run(one_server(1000 * seed + server, server % 3, scores))
    for name, (low, high) in TARGETS.items():
        for ruleset in RULESETS:
            found = scores[name, ruleset]
            yield Figure(f"{name}, {ruleset}, {len(found)} duels", statistics.fmean(found), low, high)

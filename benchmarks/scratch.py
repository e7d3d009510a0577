"""A throwaway game with full teams, and the table that the queries, memory and storage benchmarks print."""

import contextlib
import itertools
import random
import tempfile
from collections.abc import AsyncIterator, Container, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from config.settings import Settings
from engine.combat.stats import AVERAGE_ROLLS, Stats
from engine.content.rules.model import MAX_TEAM
from engine.game import battle_loop, startup
from engine.game.core.clock import Clock
from engine.game.core.context import Game, Who
from engine.game.core.live_battles import LiveBattle, MessageRef
from engine.game.creatures import ownership
from engine.game.duels import challenges
from engine.game.players import signup

SERVER = 1
SNOWFLAKE = 1_200_000_000_000_000_000
KIB = 1024
Pair = tuple[Who, Who]


class HeldClock(Clock):
    ms = 1_800_000_000_000

    def now(self) -> int:
        return self.ms

    def steady(self) -> int:
        return self.ms


@contextlib.asynccontextmanager
async def scratch_game(clock: Clock | None = None, kept_in: Path | None = None) -> AsyncIterator[Game]:
    with tempfile.TemporaryDirectory() as folder:
        file = kept_in or Path(folder, "scratch.db")
        settings = Settings(_env_file=None, database_url=f"sqlite+aiosqlite:///{file}")
        game = startup.build_game(settings, clock)
        game.new_seed = itertools.count(2**62).__next__
        try:
            await startup.prepare(game)
            yield game
        finally:
            await game.database.close()


async def enrol_pairs(game: Game, count: int) -> list[Pair]:
    """Players with full teams of different species at level 50, each with its own IVs."""
    dice, members = random.Random(1), []
    for number in range(2 * count):
        members.append(who := Who(SERVER, SNOWFLAKE + number, f"Player {number}"))
        await signup.choose_starter(game, who, game.pack.starters[0].id)
        async with game.player_scope(who, write=True) as scope:
            team = []
            for species in dice.sample(list(game.pack.species.values()), MAX_TEAM):
                rolls = replace(AVERAGE_ROLLS, ivs=Stats(*(dice.randrange(32) for _ in Stats._fields)))
                team.append((await ownership.grant(scope, species, 50, rolls)).id)
            await ownership.set_lineup(scope, team)
    return list(zip(members[::2], members[1::2], strict=True))


def new_message_ref(game: Game) -> MessageRef:
    return MessageRef(
        SNOWFLAKE, SNOWFLAKE + game.new_seed() % 10**9, random.randbytes(110).hex(), game.clock.now(), "en"
    )


async def start_duel(game: Game, pair: Pair, ruleset: str) -> LiveBattle:
    offer = await challenges.challenge(game, *pair, ruleset)
    return await challenges.accept(game, pair[1], offer.id, new_message_ref(game))


def press_any(game: Game, live: LiveBattle, seat: int, dice: random.Random, avoid: Container[str] = ()) -> None:
    user_id = live.record.participants[seat].user_id
    if user_id and (actions := [each for each in live.battle.actions(seat) if each not in avoid]):
        battle_loop.press(game, live, user_id, seat, dice.choice(actions))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def verdict(met: bool) -> str:
    return "ok" if met else "MISSED"

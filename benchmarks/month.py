"""A month of ordinary play for each starter, through the real use cases on a manual clock.

Run `python -m benchmarks.month`. Prints a Markdown table, the same for the same seed.
"""

import asyncio
import contextlib
import itertools
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass

import click
from sqlalchemy import select

from config.settings import Settings
from engine.content.rules.model import MAX_TEAM
from engine.game import battle_loop, startup
from engine.game.core.clock import Clock
from engine.game.core.context import DAY_MS, Game, Who
from engine.game.core.live_battles import LiveBattle, MessageRef
from engine.game.core.messages import Refusal
from engine.game.creatures import teams
from engine.game.creatures.ownership import Creature, lineup, owned
from engine.game.economy import daily, shop
from engine.game.players import profile, signup
from engine.game.tower import between_floors, climbing, saving
from engine.game.tower.climbing import Spot
from engine.game.tower.floors import DELVE_ROOMS
from engine.game.tower.lobby import Lobby
from engine.game.tower.party_style import SALVE
from engine.game.tower.snapshots import AUTOSAVE
from engine.game.wild import captures
from engine.storage.tables import ledger, servers

REPORTED_DAYS = (1, 3, 7, 14, 21, 30)
SITTING_HOURS = (8, 20)
ENCOUNTERS_A_SITTING = 6
RESERVE = 100
"""Coins that the player does not spend on nuts."""
BOON_TASTE = ("fangs", "hide", "heart", "mending", "wind", "fortune")
POST = MessageRef(channel_id=1, message_id=None, token="", token_at=0, language="en")
FIRST_DAY = 20_000


class ManualClock(Clock):
    ms = FIRST_DAY * DAY_MS

    def now(self) -> int:
        return self.ms

    def steady(self) -> int:
        return self.ms


@dataclass
class Player:
    """Never presses in a fight: every battle is left to standing orders."""

    game: Game
    clock: ManualClock
    who: Who

    async def watch(self, live: LiveBattle) -> None:
        self.clock.ms += live.record.setup.time_cap_ms
        await battle_loop.tick(self.game)
        await battle_loop.retire(self.game, live)

    async def capture(self) -> None:
        live = await captures.begin(self.game, self.who, POST)
        await self.watch(live)
        record = live.record
        while captures.is_open(record, encounter := captures.encounter_of(record)):
            rarity = self.game.pack.species[encounter.wild.species].rarity
            ball = {"rare": "woven", "legendary": "amber"}.get(rarity, captures.PLAIN)
            if ball != captures.PLAIN and not await self.buy(ball):
                ball = captures.PLAIN
            record = await captures.throw(self.game, self.who, record.id, encounter.thrown, ball)

    async def buy(self, item: str, keeping: int = 0) -> bool:
        counter = await shop.browse(self.game, self.who)
        if counter.coins - keeping < next(ware.price for ware in counter.wares if ware.item == item):
            return False
        await shop.buy(self.game, self.who, item, 1, self.game.new_seed())
        return True

    async def feed(self) -> None:
        """Spare coins go on nuts for the lowest level among those who fight."""
        while await self.buy(shop.SNACK, keeping=RESERVE):
            team = await teams.show(self.game, self.who)
            eater = min(team.members[: team.rules.team_size(team.rules.ruleset)], key=lambda each: each.level)
            await shop.use(self.game, self.who, shop.SNACK, self.game.new_seed(), eater.number)

    async def pick_team(self) -> None:
        """The starter leads; behind it stand the highest stats, one of each species."""
        async with self.game.player_scope(self.who) as scope:
            lead, everyone = (await lineup(scope))[0], await owned(scope)
        chosen: dict[str, Creature] = {}
        for each in (lead, *sorted(everyone, key=lambda each: -sum(each.stats))):
            chosen.setdefault(each.species.id, each)
        for place, each in enumerate(list(chosen.values())[:MAX_TEAM], 1):
            fielded = each in (await teams.show(self.game, self.who)).members
            await (teams.reorder if fielded else teams.add)(self.game, self.who, str(each.number), place)

    async def go_until_over(self, lobby: Lobby) -> Lobby:
        game, who = self.game, self.who
        while not (state := lobby.run.state).over:
            spot = Spot(lobby.run.id, lobby.run.step)
            if lobby.boons:
                lobby = await between_floors.choose_boon(game, who, spot, min(lobby.boons, key=BOON_TASTE.index))
            elif SALVE in state.items and any(0 < place.health < 0.5 for place in state.party):
                lobby = await between_floors.use(game, who, spot, SALVE)
            elif lobby.wares and state.gold >= lobby.wares[SALVE] and len(state.items) < 4:
                lobby = await between_floors.buy(game, who, spot, SALVE)
            elif lobby.cleared_before:
                lobby = await climbing.resolve_at_once(game, who, spot)
            else:
                await self.watch(await climbing.enter(game, who, spot, POST))
                lobby = await climbing.status(game, who, state.kind)
        return lobby

    async def live_day(self, day: int) -> int:
        """Every other morning climbs afresh; other sittings load the autosave. Returns the delve rooms cleared."""
        game, who = self.game, self.who
        for hour in SITTING_HOURS:
            self.clock.ms = (FIRST_DAY + day) * DAY_MS + hour * 3_600_000
            if hour == SITTING_HOURS[0]:
                await daily.claim(game, who)
            if hour != SITTING_HOURS[0] or day % 2 == 0:
                await saving.load(game, who, AUTOSAVE, game.new_seed())
            for _ in range(ENCOUNTERS_A_SITTING):
                await self.capture()
            await self.pick_team()
            await self.feed()
            with contextlib.suppress(Refusal):  # a save whose only survivor has left the team
                await self.go_until_over(await climbing.climb(game, who, afresh=True))
        return (await self.go_until_over(await climbing.delve(game, who))).run.state.floor - 1


@contextlib.asynccontextmanager
async def new_player(seed: int, starter: int = 0) -> AsyncIterator[Player]:
    """On a server of its own, with every roll fixed by the seed."""
    with tempfile.TemporaryDirectory() as folder:
        clock, who = ManualClock(), Who(1, 1, "Player")
        game = startup.build_game(Settings(_env_file=None, database_url=f"sqlite+aiosqlite:///{folder}/a.db"), clock)
        game.new_seed = itertools.count(seed * 10**9 + starter * 10**6).__next__
        try:
            await startup.prepare(game)
            async with game.database.write() as tx:
                await tx.insert_new(servers, id=who.server_id, secret=seed)
            await signup.choose_starter(game, who, game.pack.starters[starter].id)
            yield Player(game, clock, who)
        finally:
            await game.database.close()


def row(*cells: object) -> str:
    return f"| {' | '.join(f'{cell:,}' if isinstance(cell, int) else str(cell) for cell in cells)} |"


def heading(*names: str) -> str:
    return f"{row(*names)}\n{'|---' * len(names)}|"


async def month(seed: int, starter: int) -> str:
    """Prints the starter's rows, and returns a line on its whole month."""
    async with new_player(seed, starter) as player:
        game, rooms, floors, forms = player.game, [], [0], dict[str, int]()
        for day in range(1, REPORTED_DAYS[-1] + 1):
            rooms.append(await player.live_day(day))
            seen = await profile.read(game, player.who)
            lead = seen.team[0]
            floors.append(max(seen.floors.values(), default=0))
            forms.setdefault(lead.species.name, day)
            if day in REPORTED_DAYS:
                async with game.player_scope(player.who) as scope:
                    amounts = await scope.tx.column(select(ledger.c.amount))
                earned = sum(amount for amount in amounts if amount > 0)
                figures = (lead.level, floors[-1], seen.creatures, seen.species, rooms[-1])
                click.echo(row(lead.name, day, *figures, earned, earned - sum(amounts), seen.coins))
    name = game.pack.starters[starter].name
    evolved = ", ".join(str(day) for form, day in forms.items() if form != name)
    rises = sum(after > before for before, after in itertools.pairwise(floors))
    return row(name, evolved, rises, rooms.count(DELVE_ROOMS), f"{sum(rooms) / len(rooms):.1f}")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seed", type=click.IntRange(0, 10**6), default=1)
@click.option("--starter", "starters", type=click.IntRange(0, 2), multiple=True, default=(0, 1, 2))
def main(seed: int, starters: tuple[int, ...]) -> None:
    figures = ("Level", "Best floor", "Creatures", "Codex", "Delve rooms", "Coins earned", "Spent", "Held")
    click.echo(heading("Lead", "Day", *figures))
    summaries = [asyncio.run(month(seed, starter)) for starter in starters]
    click.echo(
        "\n" + heading("Starter", "Evolves on days", "Days with a new best floor", "Delves cleared", "Mean rooms")
    )
    click.echo("\n".join(summaries))


if __name__ == "__main__":
    main()

"""A simulated player, who goes through the real use cases on a manual clock."""

import contextlib
import itertools
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass

from config.settings import Settings
from engine.combat.dice import dice_from
from engine.combat.simulation import FRAME_MS, presses
from engine.content.rules.model import MAX_TEAM
from engine.game import battle_loop, startup
from engine.game.battles.advance import start_clock
from engine.game.core.clock import Clock
from engine.game.core.context import DAY_MS, Game, Who
from engine.game.core.live_battles import LiveBattle, MessageRef
from engine.game.core.messages import Refusal
from engine.game.creatures import teams
from engine.game.creatures.ownership import Creature, lineup, owned
from engine.game.economy import shop
from engine.game.players import signup
from engine.game.tower import between_floors, climbing, saving
from engine.game.tower.climbing import Spot
from engine.game.tower.lobby import Lobby
from engine.game.tower.party_style import SALVE
from engine.game.tower.snapshots import AUTOSAVE
from engine.game.wild import captures
from engine.storage.tables.servers import servers

BOON_TASTE = ("fangs", "hide", "heart", "mending", "wind", "fortune")
POST = MessageRef(channel_id=1, message_id=None, token="", token_at=0, language="en")
FIRST_DAY = 20_000
NEARLY_LOST = 0.15
"""Of the team's HP."""


class ManualClock(Clock):
    ms = FIRST_DAY * DAY_MS

    def now(self) -> int:
        return self.ms

    def steady(self) -> int:
        return self.ms


@dataclass
class Player:
    """Leaves every battle but a raid to standing orders."""

    game: Game
    clock: ManualClock
    who: Who

    async def watch(self, live: LiveBattle) -> None:
        start_clock(live)
        self.clock.ms += live.record.setup.time_cap_ms
        await battle_loop.tick(self.game)
        await battle_loop.retire(self.game, live)

    async def steer(self, live: LiveBattle) -> None:
        """Every member in the battle presses as the `skilled` policy does, once a frame."""
        start_clock(live)
        while not live.over:
            for seat in live.record.steered:
                user_id = live.record.participants[seat].user_id or 0
                for action in presses(live.battle, seat, "skilled", dice_from(live.battle.now, seat)):
                    battle_loop.press(self.game, live, user_id, seat, action)
            self.clock.ms += FRAME_MS
            await battle_loop.tick(self.game)
        await self.watch(live)

    async def befriend(self, starter: int) -> "Player":
        """A second member of the same server."""
        who = Who(self.who.server_id, self.who.user_id + 1, "Friend")
        await signup.choose_starter(self.game, who, self.game.pack.starters[starter].id)
        return Player(self.game, self.clock, who)

    async def capture(self, habitat: str = "", quarry: str = "") -> None:
        """Throws once the fight is over or, against a legendary creature, once it is nearly lost."""
        live = await captures.begin(self.game, self.who, POST, habitat, quarry)
        start_clock(live)
        record = live.record
        rarity = self.game.pack.species[captures.encounter_of(record).wild.species].rarity
        while rarity == "legendary" and not live.over and live.battle.health(0) > NEARLY_LOST:
            self.clock.ms += FRAME_MS
            await battle_loop.tick(self.game)
        if live.over or rarity != "legendary":
            await self.watch(live)
        while captures.is_open(record, encounter := captures.encounter_of(record)):
            ball = {"rare": "woven", "legendary": "amber"}.get(rarity, captures.PLAIN)
            if ball != captures.PLAIN and not await self.buy(ball):
                ball = captures.PLAIN
            record = await captures.throw(self.game, self.who, record.id, encounter.thrown, ball)
        if live.record.id in self.game.live:
            await self.watch(live)

    async def buy(self, item: str) -> bool:
        counter = await shop.browse(self.game, self.who)
        if counter.coins < next(ware.price for ware in counter.wares if ware.item == item):
            return False
        await shop.buy(self.game, self.who, item, 1, self.game.new_seed())
        return True

    async def feed(self) -> None:
        """One nut, for the lowest level among those who fight."""
        if await self.buy(shop.SNACK):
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

    async def climb(self, *, afresh: bool) -> None:
        if not afresh:
            await saving.load(self.game, self.who, AUTOSAVE, self.game.new_seed())
        with contextlib.suppress(Refusal):  # a save whose only survivor has left the team
            await self.go_until_over(await climbing.climb(self.game, self.who, afresh=True))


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

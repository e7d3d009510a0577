"""The kill benchmark's crowd with the rest of the game's pastimes, and the heavy work that goes on beside it."""

import asyncio
import contextlib
import itertools
from collections import Counter
from collections.abc import Callable, Coroutine

from config.catalogue import catalogue
from engine.content.pack.files import load_pack
from engine.game.core.context import Who
from tests.support.standin.kills.competing import Competitors
from tests.support.standin.kills.mixed_play import RULESETS
from tests.support.standin.model import Member, Message
from tests.support.standin.table import until

MEMBERS = 12
"""Besides those who deal on the market, play cups or raid."""
LASTING_PLAY = {
    "capture.energy_minutes": "1",
    "battle.ladder_tries": "50",
    "battle.rated_per_pair": "100",
    "entry.draft_seconds": "10",
    "goals.weekly_quests": "5",
    "goals.quest_battles": "1",
    "social.spawn_minutes": "5",
    "social.claim_seconds": "15",
}
CHORE_SECONDS, FILM_SECONDS = 6, 5
BUSY = catalogue("en")["refusal.database_busy"]
PREVIEWS = (("tempo.damage_scale", "2"), ("formation.hp_scale", "2"), ("mercy.duel_attack", "30"))


class Everyone(Competitors):
    def __init__(self, table, dice, veterans: list[Who]) -> None:
        super().__init__(table, dice)
        self.seen: Counter[str] = Counter()
        """What leaves no row behind, counted when its result was on a member's screen."""
        self._veterans = [Member(str(each.server_id), each.name, id=str(each.user_id)) for each in veterans]
        self._admin = Member(self._veterans[0].guild, "Admin", admin=True)
        self._spare = load_pack(None).starters[0].id
        self._previews, old = itertools.cycle(PREVIEWS), self._pastimes
        self._pastimes = (*old[:6], self._rental, *old[6:12], self._quests, *old[12:], self._look_back, self._quests)

    async def set_up(self) -> None:
        await self.gather(MEMBERS)
        for key, value in LASTING_PLAY.items():
            await self._slash(self._host, "ruleset set", key=key, value=value)
        shown = await self._slash(self._host, "arena setup")
        await self._press(self._host, shown, "setup:spawns")
        await until(lambda: shown.controls("setup_pick:spawns"), "the step of spawns")
        await self.discord.click(self._host, shown, shown.controls("setup_pick:spawns")[0], [str(self._host.guild)])

    def activities(self) -> list[Coroutine]:
        """Each goes on until it is cancelled."""
        return [*map(self.play, self.members), self._do_chores(), self._hold_big_cups(), self._watch_films()]

    async def _pass_time(self, member: Member) -> None:
        if self.dice.random() < 0.1:
            await self._press(member, next(iter(self.discord.api.offering("claim:", member)), None), "claim:")
        await super()._pass_time(member)

    async def _rental(self, member: Member) -> None:
        rival = self._invite(member)
        offer = await self._slash(member, "duel challenge", opponent=rival, format="rental")
        if await self._press(rival, offer, "accept:"):
            await asyncio.gather(self._draft(member, offer), self._draft(rival, offer))

    async def _draft(self, member: Member, offer: Message) -> None:
        hand = await self._press(member, offer, "draft:")
        for control in ("pick:", "pick:", "ready:draft:"):
            await self._press(member, hand, control)

    async def _lesson(self, member: Member) -> None:
        """The home screen offers one only to a newcomer."""
        await self._press(member, await self._slash(member, "help"), "lesson")

    async def _quests(self, member: Member) -> None:
        await self._press(member, await self._slash(member, "quests"), "quests:collect")

    async def _look_back(self, member: Member) -> None:
        for command in self.dice.sample(("profile", "replay", "collection", "leaderboard", "team show", "codex"), 2):
            await self._slash(member, command)

    async def _watch_films(self) -> None:
        """Each member in turn watches their latest battle."""
        for member in itertools.cycle(self.members):
            await self._press(member, await self._slash(member, "replay"), "film:")
            await asyncio.sleep(FILM_SECONDS)

    async def _do_chores(self) -> None:
        for chore in itertools.cycle((self._export, self._preview, self._board_file, self._tidy, self._browse)):
            await asyncio.gather(chore(), asyncio.sleep(CHORE_SECONDS))

    async def _export(self) -> None:
        await self._expect("Exports of the largest account", await self._slash(self._veterans[0], "account export"))
        await self._expect("Other exports", await self._slash(self.dice.choice(self.members), "account export"))

    async def _preview(self) -> None:
        key, value = next(self._previews)
        shown = await self._slash(self._admin, "ruleset preview", key=key, value=value)
        await self._expect("Rule previews", shown, lambda: "under each set of rules" in shown.text())

    async def _board_file(self) -> None:
        await self._expect("Board files", await self._slash(self._admin, "leaderboard", format="mercy", csv=True))

    async def _tidy(self) -> None:
        """The first releases nearly a whole collection."""
        member = self._veterans[1]
        shown = await self._slash(member, "creature tidy")
        await self._press(member, shown, "confirm:tidy")
        for _ in range(2):
            await self._slash(self._admin, "arena grant", member=member, species=self._spare, level=5)

    async def _browse(self) -> None:
        for command in ("creature tidy", "collection", "profile", "quests", "duel history", "replay", "start"):
            await self._slash(self._veterans[0], command)

    async def _expect(self, what: str, shown: Message | None, done: Callable[[], bool] | None = None) -> None:
        """A file, unless `done` says what else."""
        with contextlib.suppress(AssertionError):
            await until(lambda: not shown or (done() if done else shown.files), what, 20)
            self.seen[what] += bool(shown)

    async def _insist(self, member: Member, message: Message | None, prefix: str) -> None:
        """Presses again if the bot was too busy."""
        for _ in range(5):
            answer = await self._press(member, message, prefix)
            if not (answer and BUSY in answer.text()):
                return

    async def _hold_big_cups(self) -> None:
        """Nobody checks in. Sign-up for the next opens a minute after each begins, so two run at once."""
        for number, played in enumerate(itertools.cycle((*RULESETS[1:], RULESETS[0], "rental"))):
            sign_up = await self._slash(self._admin, "tournament create", name=f"Open {number}", format=played)
            for member in self._veterans:
                await self._insist(member, sign_up, "join:tournament:")
            await self._insist(self._admin, sign_up, "begin:tournament:")
            await asyncio.sleep(60)

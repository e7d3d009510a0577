"""A real bot process seated at the stand-in, and the steps of play that scenarios are made of."""

import asyncio
import contextlib
import json
import os
import random
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from cogs.ui.delivery import FELL_BACK
from config.settings import Settings
from engine.game import startup
from tests.support.standin.limits import Json
from tests.support.standin.model import LOADING, TOKEN, Member, Message
from tests.support.standin.server import StandIn

T = TypeVar("T")
ROOT = Path(__file__).parents[3]
WILDRING = (sys.executable, "-m", "cli.main")
PATIENCE = 60
"""Seconds for a process to start or stop on a busy machine."""


class Finished(NamedTuple):
    code: int
    out: str
    err: str


class Duel(NamedTuple):
    panels: tuple[Message, Message]
    """By seat."""
    public: Message

    @property
    def messages(self) -> tuple[Message, ...]:
        return (*self.panels, self.public)


async def until(find: Callable[[], T | None], what: str, seconds: float = 10) -> T:
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited {seconds:g} s for {what}"
        await asyncio.sleep(0.05)
    return found


class Table:
    def __init__(self, discord: StandIn, folder: Path) -> None:
        self.discord, self.folder = discord, folder
        self.log, self.database = folder / "bot.log", folder / "arena.db"
        self.process: asyncio.subprocess.Process | None = None
        self.may_fall_back = False
        """Set by a test that makes Discord refuse a layout."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("WILDRING_")}
        self.env = inherited | {
            "PYTHONPATH": str(ROOT),
            "DISCORD_TOKEN": TOKEN,
            "WILDRING_API_BASE": discord.api_base,
            "WILDRING_GATEWAY_URL": discord.gateway.url,
            "WILDRING_DATABASE_URL": f"sqlite+aiosqlite:///{self.database}",
        }

    async def remember(self, key: str, value: str) -> None:
        """A fact that an earlier run would have left."""
        game = startup.build_game(Settings(_env_file=None, database_url=self.env["WILDRING_DATABASE_URL"]))
        try:
            await startup.prepare(game)
            await startup.remember(game, key, value)
        finally:
            await game.database.close()

    async def launch(self, command: Sequence[str] = (*WILDRING, "run")) -> None:
        """Returns once the bot has connected. Its battles start to tick about 2 s later."""
        self.discord.gateway.connected.clear()
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )

        def up() -> bool:
            assert self.process.returncode is None, f"the bot exited: {self.log.read_text()[-1000:]}"
            return self.discord.gateway.connected.is_set()

        await until(up, "the bot to connect", PATIENCE)

    async def stop(self, number: int = signal.SIGTERM) -> int:
        self.process.send_signal(number)
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def kill(self) -> None:
        if self.process:
            await _kill(self.process)

    def cpu_seconds(self) -> float:
        """Linux only."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    async def call(self, *arguments: str) -> Finished:
        """Runs a `wildring` command to its end."""
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *WILDRING, *arguments, env=self.env, cwd=self.folder, stdout=pipe, stderr=pipe
        )
        try:
            out, err = await asyncio.wait_for(process.communicate(), PATIENCE)
        finally:
            await _kill(process)
        return Finished(process.returncode, out.decode(), err.decode())

    async def export(self, member: Member) -> Json:
        finished = await self.call("export", "--guild", member.guild, "--user", member.id)
        assert finished.code == 0, finished.err
        return json.loads(finished.out)

    async def find(self, member: Member, prefix: str, seconds: float = 10) -> Message:
        """The newest message in which the member sees an enabled control with this custom_id prefix."""
        return await until(
            lambda: next((m for m in self.discord.visible(member) if m.controls(prefix)), None),
            f"a `{prefix}` button",
            seconds,
        )

    async def press(self, member: Member, prefix: str) -> None:
        message = await self.find(member, prefix)
        await self.discord.click(member, message, message.controls(prefix)[0])

    async def join(self, name: str, guild: int = 0, admin: bool = False, locale: str = "en-US") -> Member:
        member = Member(self.discord.guilds[guild], name, admin, locale)
        await self.discord.slash(member, "start")
        await self.press(member, "starter:")
        await until(
            lambda: not any(m.controls("starter:") for m in self.discord.visible(member)), "the starter to be given"
        )
        return member

    async def duel(self, challenger: Member, opponent: Member, **options: str) -> Duel:
        public = (await self.discord.slash(challenger, "duel challenge", opponent=opponent, **options)).message
        if public and public.called:
            await until(lambda: public.controls("accept:"), "the call to become the challenge")
        else:  # the answer was deferred, and the challenge follows it
            public = await self.find(opponent, "accept:")
        await self.discord.click(opponent, public, public.controls("accept:")[0])
        return Duel((await self.find(challenger, "move:"), await self.find(opponent, "move:")), public)

    async def redrawn(self, *messages: Message) -> None:
        since = time.monotonic()
        await until(lambda: all(each.frames[-1] > since for each in messages), "each message to be redrawn", 30)

    async def give_up(self, member: Member) -> None:
        await self.press(member, "forfeit:")
        await self.press(member, "confirm:forfeit:")

    async def fight(self, member: Member, message: Message, seconds: float) -> None:
        """Press one of a panel's moves about every 3 s, until the battle or the time ends."""
        deadline = time.monotonic() + seconds
        await asyncio.sleep(random.uniform(0, 3))
        while message.controls("move:") and time.monotonic() < deadline:
            await self.discord.click(member, message, random.choice(message.controls("move:")))
            await asyncio.sleep(random.uniform(2, 4))

    async def expect_clean(self) -> None:
        def thinking() -> bool:
            return any(m.data["flags"] & LOADING for m in self.discord.api.messages.values())

        await until(lambda: not thinking(), "deferred replies to be completed", 30)
        faults, log = self.discord.faults, self.log.read_text()
        assert not faults, f"{len(faults)} faults, first: {faults[:1]}"
        assert "Traceback" not in log, f"a traceback in the log: {log[log.find('Traceback') :][:1500]}"


async def _kill(process: asyncio.subprocess.Process) -> None:
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
    await process.wait()


@contextlib.asynccontextmanager
async def laid(folder: Path, guilds: int = 1) -> AsyncIterator[Table]:
    """A running stand-in with no bot yet. Whatever is launched is killed on the way out."""
    async with StandIn(guilds) as discord:
        table = Table(discord, folder)
        try:
            yield table
        finally:
            await table.kill()
        log = table.log.read_text() if table.log.exists() else ""
        fallbacks = [line for line in log.splitlines() if FELL_BACK in line]
        assert table.may_fall_back or not fallbacks, fallbacks[0]

"""Three duels in one channel, where Discord limits edits by token to 30 a minute and where it does not.

    python -m benchmarks.channel [--seconds 180]

Each case is a new bot that knows nothing of the limit, and the two run side by side. One player of each duel presses
about every 3 s. The other only watches, so the gaps on that panel are the budget's alone. Exits 1 on a miss.
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from pathlib import Path

import click

from benchmarks.scratch import print_table, verdict
from tests.support.standin.model import Message
from tests.support.standin.table import laid

DUELS = 3
MOST_REFUSED, SLOWEST_ANSWER = 0.05, 1
LONG_FIGHTS = {
    "formation.hp_scale": "20",
    "formation.attack_seconds": "10",
    "formation.charge_seconds": "30",
    "battle.time_cap_seconds": "840",
}


async def measure(limit: int | None, seconds: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        async with laid(Path(folder)) as table:
            discord, api = table.discord, table.discord.api
            api.token_edits_a_minute = limit
            await table.launch()
            members = [await table.join(f"Member{number}", admin=True) for number in range(2 * DUELS)]
            for key, value in LONG_FIGHTS.items():
                await discord.slash(members[0], "ruleset set", key=key, value=value)
            pressing, watching = members[:DUELS], members[DUELS:]
            duels = [await table.duel(*pair, format="formation") for pair in zip(pressing, watching, strict=True)]
            discord.ack_seconds.clear()
            requests = api.requests
            await asyncio.gather(
                *(table.fight(each, duel.panels[0], seconds) for each, duel in zip(pressing, duels, strict=True))
            )
            if not all(duel.public.controls("controls:") for duel in duels):
                raise click.ClickException("a duel ended before the time was up")
            requests = api.requests - requests
            gaps = _gaps([duel.panels[1] for duel in duels]), _gaps([duel.public for duel in duels])
            await table.expect_clean()
            p99 = statistics.quantiles(discord.ack_seconds, n=100, method="inclusive")[-1]
            share = api.rate_limited / requests
            return [
                f"{limit} a minute" if limit else "none",
                *(f"{statistics.median(each):.1f} s, {max(each):.1f} s" for each in gaps),
                f"{api.rate_limited} of {requests} ({share:.1%})",
                f"{1000 * p99:.0f} ms",
                verdict(share < MOST_REFUSED and p99 <= SLOWEST_ANSWER),
            ]


def _gaps(messages: list[Message]) -> list[float]:
    """The wait since the last frame counts too, or a message that froze for good would show no gap."""
    now = time.monotonic()
    return [later - earlier for each in messages for earlier, later in itertools.pairwise([*each.frames, now])]


async def measure_both(seconds: int) -> list[list[str]]:
    return list(await asyncio.gather(measure(30, seconds), measure(None, seconds)))


@click.command(help=__doc__)
@click.option("--seconds", type=click.IntRange(10, 600), default=180)
def main(seconds: int) -> None:
    rows = asyncio.run(measure_both(seconds))
    gaps = ("Panel gap: median, longest", "Spectators' gap: median, longest")
    print_table(("Limit", *gaps, "429s", "p99 answer", ""), rows)
    raise SystemExit(any(row[-1] != verdict(True) for row in rows))


if __name__ == "__main__":
    main()

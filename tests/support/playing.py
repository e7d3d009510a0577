"""Steps of play that tests are made of."""

from engine.combat.stats import AVERAGE_ROLLS
from engine.game import battle_loop
from engine.game.core.clock import Clock
from engine.game.core.context import Who
from engine.game.core.live_battles import MessageRef
from engine.game.creatures import ownership
from engine.game.players import export as player_export
from engine.game.players import signup

SERVER = 1


class ManualClock(Clock):
    def __init__(self):
        self.ms = 1_800_000_000_000

    def now(self):
        return self.ms

    def steady(self):
        return self.ms

    def skip(self, seconds):
        self.ms += round(1000 * seconds)


def message_ref():
    return MessageRef(channel_id=1, message_id=None, token="", token_at=0, language="en")


async def enrol(game, user_id, starter=0, server=SERVER):
    """A player made through the use cases."""
    who = Who(server, user_id, f"Player {user_id}")
    await signup.choose_starter(game, who, game.pack.starters[starter].id)
    return who


async def give(game, who, species, level=5, count=1):
    async with game.player_scope(who, write=True) as scope:
        return [await ownership.grant(scope, game.pack.species[species], level, AVERAGE_ROLLS) for _ in range(count)]


async def play_out(game, live):
    """Run a battle to its end on the manual clock, and return its report."""
    game.clock.skip(live.record.setup.time_cap_ms / 1000)
    await battle_loop.tick(game)
    await battle_loop.retire(game, live)
    return live.record.report


async def export(game, who):
    return await player_export.export_member(game, who.server_id, who.user_id)


async def join(world, name, starter=0, **traits):
    """A member made through the cogs."""
    member = await world.member(name, **traits)
    offer = await member.slash("start")
    await member.press(offer, offer.controls("starter:")[starter]["custom_id"])
    return member


async def duel(challenger, opponent, **options):
    """Returns the challenger's panel. `panel_of` gives the opponent's, and `spectated` the public message."""
    await accepted(challenger, opponent, **options)
    return panel_of(challenger)


async def accepted(challenger, opponent, **options):
    """Returns the public message."""
    await challenger.slash("duel challenge", opponent=opponent, **options)
    return await opponent.press(newest(opponent, "accept:"), "accept:")


def newest(member, prefix):
    return next(each for each in reversed(member.inbox) if each.controls(prefix))


def panel_of(member):
    return newest(member, "move:")


def spectated(member):
    return next(each for each in reversed(member.inbox) if not each.private)


async def give_up(member, shown):
    return await member.press(await member.press(shown, "forfeit:"), "confirm:forfeit:")


async def answer_to(member, shown, prefix):
    """The words that answer a press on another member's private message, as if admins had made it public."""
    await member.press_stale(shown, shown.control(prefix)["custom_id"])
    return member.inbox[-1].text


async def finish(world, shown):
    """Let a battle run until its controls are gone."""
    for _ in range(32):
        if not shown.controls("move:"):
            return shown
        world.skip(8)
        await world.wait(2)
    raise AssertionError(f"the battle did not end:\n{shown.text}")


async def stored(world, member):
    return await export(world.game, world.who(member))


async def stock(world, member, species, level=5, count=1):
    return await give(world.game, world.who(member), species, level, count)


async def at_once(world, *presses):
    """Each press is (member, shown, prefix)."""
    aimed = [(member, shown, shown.control(prefix)["custom_id"]) for member, shown, prefix in presses]
    async with world.together():
        for member, shown, custom_id in aimed:
            await member.press_stale(shown, custom_id)


async def all_rows(tx, statement):
    return (await tx.connection.execute(statement)).all()

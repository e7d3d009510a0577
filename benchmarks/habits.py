"""What a keen player and a casual friend do in a day. Only cosmetics are bought because there are coins to spare."""

from benchmarks.player import FIRST_DAY, POST, Player
from engine.game import alarm_loop
from engine.game.core.context import DAY_MS
from engine.game.core.live_battles import LiveBattle
from engine.game.creatures import teams
from engine.game.creatures.filters import Filter
from engine.game.creatures.ownership import owned
from engine.game.duels import drafts, ladder, queue, starting
from engine.game.economy import daily, trading
from engine.game.goals import quests
from engine.game.market import browsing, buying, selling
from engine.game.players import tidying, wardrobe
from engine.game.raids import lobbies
from engine.game.tower import climbing
from engine.game.wild import hunts
from engine.game.wild.habitats import HABITATS, homes_of

MORNING, EVENING = 8, 20
ENCOUNTERS_A_SITTING, FRIENDS_ENCOUNTERS = 6, 2
WORTH_A_VISIT = 5
"""A habitat with this many new species in reach is better than a hunt."""
ASKING = {"legendary": 2000, "rare": 300, "uncommon": 100, "common": 40}
LISTED_A_WEEK = 5
RESERVE = 200
TRIES = 3
"""At a raid, and at each battle that a quest asks for."""


async def live_day(player: Player, friend: Player, day: int) -> None:
    game, who = player.game, player.who
    for hour in (MORNING, EVENING):
        player.clock.ms = (FIRST_DAY + day) * DAY_MS + hour * 3_600_000
        await alarm_loop.ring_due(game)
        if hour == MORNING:
            await daily.claim(game, who)
        for _ in range(ENCOUNTERS_A_SITTING):
            await player.capture(*await aim(player))
        await player.pick_team()
        await player.feed()
    await player.climb(afresh=day % 7 == 1)
    await player.go_until_over(await climbing.delve(game, who))
    await daily.claim(game, friend.who)
    for _ in range(FRIENDS_ENCOUNTERS):
        await friend.capture()
    if day % 7 == 2:  # a Sunday, so the game's week is ending too
        await raid(player, friend)
        await quests.read(game, who)  # dealt while there are still duplicates to tidy
        await deal(player, friend)
        await deal(friend, player)
        await tidy(player)
        await do_quests(player, friend)
    await dress(player)


async def aim(player: Player) -> tuple[str, str]:
    """The habitat with the most to find, or else the hunt with the best odds."""
    pack, seen = player.game.pack, await hunts.prospects(player.game, player.who)
    lacking = [each for each in pack.species.values() if each.id not in seen.known and not seen.obstacle(each)]
    homes = [home for each in lacking for home in homes_of(pack, each)]
    if homes.count(richest := max(HABITATS, key=homes.count)) >= WORTH_A_VISIT:
        return richest, ""
    return "", min(lacking, key=seen.one_in).id if lacking else ""


async def raid(player: Player, friend: Player) -> None:
    game = player.game
    for _ in range(TRIES):
        lobby = await lobbies.start(game, player.who, POST.channel_id, POST.language)
        for each in (player, friend):
            await lobbies.join(game, each.who, lobby)
        live = await lobbies.begin(game, player.who, lobby, POST)
        await player.steer(live)
        if live.battle.finish().winner == 0:
            return


async def do_quests(player: Player, friend: Player) -> None:
    game, who = player.game, player.who
    for slot, quest in enumerate((await quests.read(game, who)).quests):
        for _ in range(TRIES * quest.goal):
            if not (await quests.read(game, who)).quests[slot].done:
                await attempt(player, friend, quest.kind)
    if (await quests.read(game, who)).unpaid:
        await quests.collect(game, who)


async def attempt(player: Player, friend: Player, quest: str) -> None:
    """The other quests are done in the course of the week, and nobody holds a tournament."""
    game, who = player.game, player.who
    begun: starting.Begun | None = None
    if quest == "rental" or quest.startswith("ruleset:"):
        begun = await starting.practise(game, who, POST, quest.removeprefix("ruleset:"))
    elif quest == "ladder" and (seen := await ladder.show(game, who)).defenders:
        begun = await ladder.attack(game, who, seen.format.key, seen.defenders[0].player_id, POST)
    elif quest == "queue":
        await queue.leave(game, who, (await queue.join(game, who, POST, None)).row.id)
    elif quest == "trade":
        await trading.open_trade(game, who, friend.who, coins=1)
        trade = await trading.open_trade(game, friend.who, who, coins=1)
        for each in (player, friend):
            await trading.confirm(game, each.who, trade.id, trade.version)
    elif quest == "habitat":
        await player.capture(next(iter(HABITATS)))
    if isinstance(begun, drafts.Draft):
        begun = await drafts.lock_in(game, who, begun.id)
    if isinstance(begun, LiveBattle):
        await player.watch(begun)


async def deal(seller: Player, buyer: Player) -> None:
    """The rarest duplicates are listed, one of each species. The buyer takes those that their codex lacks."""
    game = seller.game
    async with game.player_scope(seller.who) as scope:
        spare = await owned(scope, *Filter(duplicates=True).conditions(game.pack, scope.player.id))
    team = (await teams.show(game, seller.who)).members
    choice = {each.species.id: each for each in spare if each not in team}.values()
    for each in sorted(choice, key=lambda each: -ASKING[each.species.rarity])[:LISTED_A_WEEK]:
        quote = await selling.quote(game, seller.who, f"#{each.number}", ASKING[each.species.rarity])
        await selling.sell(game, seller.who, each.number, quote.price, quote.fee)
    for listing in (await browsing.browse(game, buyer.who, browsing.Search(missing=True))).listings.items:
        if (await buying.consider(game, buyer.who, listing.id)).coins >= listing.price:
            await buying.buy(game, buyer.who, listing.id)


async def tidy(player: Player) -> None:
    proposal = await tidying.propose(player.game, player.who)
    if proposal.page.total:
        await tidying.confirm(player.game, player.who, proposal.id)


async def dress(player: Player) -> None:
    """Buys the cheapest title or frame, if that leaves enough for the next day's nuts and balls."""
    seen = await wardrobe.browse(player.game, player.who)
    wanted = [(each.price, each.kind, each.name) for each in seen.pieces if each.price and not each.owned]
    for price, kind, name in sorted(wanted)[:1]:
        if seen.coins - price >= RESERVE:
            await wardrobe.buy(player.game, player.who, kind, name, price)

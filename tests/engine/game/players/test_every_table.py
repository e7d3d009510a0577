"""Export and deletion, held against every column of the schema that names a member."""

import contextlib
from dataclasses import replace

import pytest
from sqlalchemy import select

from engine.game import alarm_loop
from engine.game.admin import members, revisions
from engine.game.building import builder
from engine.game.core.context import Who
from engine.game.core.corrections import Correction
from engine.game.duels import challenges, ladder, ladder_defence, queue
from engine.game.economy import shop, trading
from engine.game.market import buying, selling
from engine.game.players import deletion, export, reporting, tidying
from engine.game.raids import lobbies
from engine.game.tournaments import entering, hosting
from engine.game.tower import climbing, saving
from engine.storage.every_table import metadata
from tests.support import invariants
from tests.support.playing import SERVER, all_rows, enrol, give, message_ref, play_out

USER, NAME = 987_654_321, "Player 987654321"
NOT_MEMBERS = ("server_id", "channel_id", "message_id", "role_id", "partner_id", "creature_id", "shard_id")
"""Any other id that has no foreign key is taken for a member's."""
NAMING = {
    str(column): column
    for table in metadata.sorted_tables
    for column in table.c
    if any(key.column.table.name == "players" for key in column.foreign_keys)
    or (column.name.endswith("_id") and not column.foreign_keys and not column.name.endswith(NOT_MEMBERS))
}
ONLY_WHILE_BUSY = {"engagements.player_id", "drafters.player_id"}
"""Deletion is refused until these are gone."""
NOT_EXPORTED = {
    *("challenges.challenger_id", "challenges.opponent_id", "spawn_entries.player_id"),  # minutes
    "ladder_offers.defender_id",  # what another member was offered
    "reports.subject_id",  # its words could tell who wrote it
    "claims.player_id",  # keys that stop a reward being paid twice
    "rating_changes.opponent_id",  # the other member's history
}
OUTLIVE = {"bans.user_id", "role_holders.user_id"}
"""A ban stays, and a role's holder is kept until Discord has taken the role back."""


def theirs(column, player_id):
    return column == (player_id if column.foreign_keys else USER)


@pytest.fixture
async def veteran(game):
    """The player id of a member who has done everything."""
    bo, cy = await enrol(game, 2), await enrol(game, 3)
    ana, admin = await enrol(game, USER), Who(SERVER, 9, "Admin")
    dee = await enrol(game, 4)
    await members.grant_gifts(game, admin, ana, 1, coins=1000)
    await revisions.set_values(game, ana, {"battle.ladder_tries": "4"})
    await shop.buy(game, ana, shop.SNACK, 1, 2)
    await climbing.climb(game, ana, "tempo")
    await saving.create(game, ana, 1)
    await ladder_defence.set_defence(game, ana, "tempo", keep=True)
    await builder.start_another(game, ana)
    await ladder_defence.set_defence(game, ana, "open", keep=True)
    async with game.player_scope(ana) as scope:
        player_id = scope.player.id
    for one, other in ((ana, bo), (bo, ana)):
        trade = await trading.open_trade(game, one, other, None, 1)
        for each in (one, other):
            await trading.confirm(game, each, trade.id, trade.version)
        offer = await challenges.challenge(game, one, other)
        await play_out(game, await challenges.accept(game, other, offer.id, message_ref()))
        defenders = (await ladder.show(game, one, "tempo")).defenders
        defender = next(each for each in defenders if each.name == other.name)
        await play_out(game, await ladder.attack(game, one, "tempo", defender.player_id, message_ref()))
    for seller, buyer in ((bo, ana), (ana, bo), (ana, None)):
        (spare,) = await give(game, seller, game.pack.starters[0].id)
        listing = await selling.sell(game, seller, spare.number, 100, 10)
        if buyer:
            await members.grant_gifts(game, admin, buyer, 50, coins=100)
            await buying.buy(game, buyer, listing.id)
    cup = await hosting.create(game, admin, hosting.Wishes("Cup", system="swiss", format_name="mercy"), 1, "en")
    for each in (ana, bo, cy, dee):  # nobody is rated in mercy, so she is the first seed
        await entering.join(game, each, cup.id)
    await hosting.start(game, admin, cup.id)
    await invariants.everything_finishes(game)
    for one, other in ((ana, bo), (bo, ana)):
        await ladder.show(game, one, "tempo")
        await challenges.challenge(game, one, other)
    for one, other in ((ana, bo), (bo, ana)):
        await reporting.send(game, one, reporting.Topic("name", other.user_id), "Rude")
    await lobbies.start(game, ana, 1, "en")
    place = await queue.join(game, ana, message_ref(), "tempo")
    await queue.present(game, SERVER, place.row.id, replace(message_ref(), message_id=5))
    series = await challenges.challenge(game, cy, ana, best_of=3)
    await play_out(game, await challenges.accept(game, ana, series.id, message_ref()))
    here, own = {"server_id": SERVER}, {"player_id": player_id}
    revised = {"format": "tempo", "number": 1, "made_at": 1, "action": "set", "rules": None}
    async with game.database.write(SERVER) as tx:
        revised["rules"] = await tx.value(select(metadata.tables["revisions"].c.rules).limit(1))
        for name, row in {
            "bans": here | {"user_id": USER, "reason": NAME},
            "format_revisions": here | revised | {"format": "gone", "author_id": USER, "author_name": NAME},
            "past_seasons": here | {"season": 0, "ended_at": 1, "format": "tempo", "format_name": ""},
            "season_places": here | own | {"season": 0, "place": 1, "score": 1100, "coins": 0},
            "corrections": own | Correction(player_id, "admin", "coins", -1)._asdict() | {"at": 1},
            "hunts": own | {"species": "botiri", "misses": 1},
            "tidy_lists": own | {"shown": tidying.Shown(filter_code="", numbers=[2]).model_dump(mode="json")},
            "raid_catches": own | {"week": 1, "species": "botiri", "level": 5, "seed": 1, "radiant": False},
            "role_holders": here | {"role_id": 1, "user_id": USER},
            "spawns": here | {"id": 1, "wild": {}},
            "quests": own | {"week": 1, "slot": 0, "kind": "tower", "goal": 1, "coins": 1},
            "achievements": own | {"name": "trader"},
            "cosmetics": own | {"kind": "title", "name": "rambler"},
            "reminders": own | {"kind": "energy", "channel_id": 1, "language": "en"},
            "stars": own | {"battle_id": 1, "starred_at": 1},
            "spawn_entries": own | {"spawn_id": 1},
        }.items():
            await tx.insert_all(metadata.tables[name], [row])
    return player_id


async def naming(game, player_id):
    async with game.database.read() as tx:
        return {name for name, column in NAMING.items() if await tx.count(column.table, theirs(column, player_id))}


class Undo(Exception):
    pass


async def test_the_export_changes_with_each_table_that_names_the_member(game, veteran):
    assert await naming(game, veteran) == NAMING.keys() - ONLY_WHILE_BUSY, "give the veteran a row in each new table"
    whole, unread = await export.export_member(game, SERVER, USER), set()
    for name in NAMING.keys() - ONLY_WHILE_BUSY - {"players.user_id", "bans.user_id"}:
        with contextlib.suppress(Undo):
            async with game.scope(SERVER, write=True) as scope:
                own = await scope.for_player_id(veteran)
                before = await export._gather(own)
                await scope.tx.delete(NAMING[name].table, theirs(NAMING[name], veteran))
                if await export._gather(own) == before:
                    unread.add(name)
                raise Undo
    assert unread == NOT_EXPORTED
    assert (whole["name"], whole["banned"]) == (NAME, True)


async def test_deletion_leaves_no_row_that_names_the_member(game, veteran):
    await deletion.delete(game, Who(SERVER, USER, NAME), veteran)
    await alarm_loop.ring_due(game)
    assert await naming(game, veteran) == OUTLIVE
    async with game.database.read() as tx:  # the name holds the id, so this finds either, in any text or JSON
        holding = {
            name
            for name, each in metadata.tables.items()
            if str(USER) in repr([*map(tuple, await all_rows(tx, select(each)))])
        }
    assert holding == {name.partition(".")[0] for name in OUTLIVE}

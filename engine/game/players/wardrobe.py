"""Titles and card frames: bought once or earned, and worn at will. The names are stored: never change one."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.creatures.ownership import Creature, lineup
from engine.game.economy.looks import Look, look_of
from engine.game.economy.wallet import move_coins
from engine.game.players.achievements import Achievement, achievements_of, store_earned
from engine.storage.tables.goals import CosmeticRow, cosmetics

TITLE, FRAME = "title", "frame"
FOR_SALE = {
    TITLE: {
        "rambler": 1,
        "mud_boots": 2,
        "early_bird": 3,
        "night_owl": 4,
        "nut_cracker": 5,
        "trailblazer": 6,
        "river_runner": 7,
        "lamplighter": 7,
        "storm_chaser": 8,
        "stargazer": 8,
        "fire_walker": 9,
        "ruin_seeker": 9,
        "old_hand": 10,
        "beast_whisperer": 10,
        "high_roller": 60,
        "living_legend": 120,
    },
    FRAME: {"timber": 1, "ivy": 2, "tide": 4, "ember": 5, "frost": 6, "starlight": 7, "gilded": 8, "prism": 100},
}
"""Each price, as a multiple of the cheapest of its kind. Most cost what a keen player has to spare in about a week.

A menu holds 25, which the titles here and those earned now fill.
"""
EARNED_TITLES = {
    "professor": "completist",
    "hoarder": "catches_1000",
    "duellist": "wins_100",
    "unbowed": "wins_500",
    "siege_master": "ladder_200",
    "cup_bearer": "cups_3",
    "summiteer": "summit",
    "giant_slayer": "raids_12",
    "errant": "quests_36",
}
"""The achievement that gives each."""


class Piece(NamedTuple):
    kind: str
    name: str
    price: int | None
    achievement: Achievement | None
    """For a title that has no price."""
    owned: bool
    worn: bool


@dataclass(frozen=True, slots=True)
class Wardrobe:
    coins: int
    pieces: list[Piece]
    model: Creature | None
    """The team's lead, to try a frame on."""

    def piece(self, kind: str, name: str) -> Piece:
        if found := next((each for each in self.pieces if (each.kind, each.name) == (kind, name)), None):
            return found
        raise Refusal("not_for_sale")


async def browse(game: Game, who: Who) -> Wardrobe:
    async with game.player_scope(who) as scope:
        return await _wardrobe(scope)


async def buy(game: Game, who: Who, kind: str, name: str, price: int) -> Wardrobe:
    """At the price that was shown, or not at all. It is worn at once."""
    async with game.player_scope(who, write=True) as scope:
        piece = (await _wardrobe(scope)).piece(kind, name)
        if piece.owned:
            raise Refusal("cosmetic_owned")
        if piece.price is None:
            raise Refusal("not_for_sale")
        if piece.price != price:
            raise Refusal("cosmetic_repriced", coins=piece.price)
        await move_coins(scope, -price, "cosmetic", f"cosmetic:{kind}:{name}")
        return await _put_on(scope, kind, name)


async def wear(game: Game, who: Who, kind: str, name: str) -> Wardrobe:
    async with game.player_scope(who, write=True) as scope:
        if not (await _wardrobe(scope)).piece(kind, name).owned:
            raise Refusal("cosmetic_not_owned")
        await store_earned(scope, await achievements_of(scope))
        return await _put_on(scope, kind, name)


async def take_off(game: Game, who: Who, kind: str, name: str) -> Wardrobe:
    async with game.player_scope(who, write=True) as scope:
        named = cosmetics.c.player_id == scope.player.id, cosmetics.c.kind == kind, cosmetics.c.name == name
        await scope.tx.update(cosmetics, *named, worn=False)
        return await _wardrobe(scope)


async def worn(game: Game, who: Who) -> Look:
    async with game.scope(who.server_id) as scope:
        return await look_of(scope, who.user_id)


async def _put_on(scope: PlayerScope, kind: str, name: str) -> Wardrobe:
    await scope.tx.update(cosmetics, cosmetics.c.player_id == scope.player.id, cosmetics.c.kind == kind, worn=False)
    await scope.tx.put(cosmetics, player_id=scope.player.id, kind=kind, name=name, worn=True)
    return await _wardrobe(scope)


async def _wardrobe(scope: PlayerScope) -> Wardrobe:
    rows = await scope.tx.all(CosmeticRow, select(cosmetics).filter_by(player_id=scope.player.id))
    held = {(row.kind, row.name): row.worn for row in rows}
    cheapest = {TITLE: scope.rules.goals.title_coins, FRAME: scope.rules.goals.frame_coins}
    pieces = []
    for kind, multiples in FOR_SALE.items():
        for name, multiple in multiples.items():
            price = max(1, round(multiple * cheapest[kind] * scope.rules.rewards.price_factor))
            pieces.append(Piece(kind, name, price, None, (kind, name) in held, held.get((kind, name), False)))
    done = {each.name: each for each in await achievements_of(scope)}
    for name, needed in EARNED_TITLES.items():
        pieces.append(Piece(TITLE, name, None, done[needed], done[needed].earned, held.get((TITLE, name), False)))
    return Wardrobe(scope.player.coins, pieces, next(iter(await lineup(scope)), None))

"""The words for a deal, and for the patterns in a member's record."""

from cogs.ui.markup import inert, moment, plain
from cogs.ui.screen import Button, lines
from cogs.ui.text import Text
from engine.game.admin.records.deals import Deal, DealId, Side
from engine.game.admin.records.parties import Party
from engine.game.admin.records.patterns import Pattern
from engine.game.creatures.ownership import Creature
from engine.game.economy.trading import Lot

NAMED = 4


def name_of(t: Text, party: Party | None) -> str:
    return f"**{inert(party.name, 20)}**" if party else f"*{t('record.deleted')}*"


def creature_words(t: Text, creature: Lot | Creature) -> str:
    species = creature.species if isinstance(creature, Lot) else creature.species.id
    return f"{'✨' * creature.radiant}{plain(t.species(species))} {t('creature.level', level=creature.level)}"


def deal_name(t: Text, deal_id: DealId) -> str:
    return t(f"record.deal.{deal_id.kind}", id=deal_id.id)


def deal_lines(t: Text, deal: Deal) -> str:
    state = "undone" if deal.undone else "partly" if deal.touched else "one_sided" if deal.one_sided else None
    head = filter(None, [deal_name(t, deal.id), moment(deal.at), state and t(f"record.deal.{state}")])
    return lines(f"-# {' · '.join(head)}", *(_gave(t, side) for side in deal.sides))


def reverse_button(t: Text, deal: Deal, user_id: int) -> Button:
    label = t(f"record.{'finish' if deal.touched and not deal.undone else 'reverse'}.{deal.id.kind}", id=deal.id.id)
    return Button(f"reverse:{deal.id.kind}:{deal.id.id}:{user_id}", label, "↩️", disabled=deal.undone)


def pattern_line(t: Text, pattern: Pattern) -> str:
    names = (" → " if pattern.name == "circle" else ", ").join(name_of(t, each) for each in pattern.parties[:NAMED])
    if (more := len(pattern.parties) - NAMED) > 0:
        names = t("arena.and_more", names=names, more=more)
    return "- " + t(f"record.pattern.{pattern.name}", names=names, coins=pattern.coins, count=pattern.number)


def _gave(t: Text, side: Side) -> str:
    goods = [creature_words(t, lot) for lot in side.lots] + [f"🪙 {t.number(side.coins)}"] * bool(side.coins)
    return t("record.gave" if goods else "record.gave_nothing", name=name_of(t, side.party), goods=", ".join(goods))

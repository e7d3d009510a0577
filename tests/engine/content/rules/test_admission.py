"""A format's limits by element, rarity and stage of evolution."""

import pytest

from engine.analysis import builds, deals
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.admission import barring_rule
from engine.content.rules.files import read_format, read_rules
from engine.content.rules.forms import grown_fighter
from engine.content.rules.keys import PARAMETERS, RuleError, parse_value
from engine.content.rules.model import Rules
from engine.content.rules.overrides import checked, laid_over, overridden
from engine.content.rules.writer import write_format

PACK = bundled_pack()
WATER = {"ruleset": "tempo", "entry.elements": ("water",)}


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("elements", "ÁGUA e gelo", ("water", "ice")),
        ("elements", "Ice/watr; aco", ("water", "ice", "steel")),
        ("elements", "fire water", ("fire", "water")),
        ("elements", "qualquer", ()),
        ("rarities", "comuns, Raras", ("common", "rare")),
        ("stages", "1", ("first",)),
        ("stages", "primeira forma ou final", ("first", "final")),
    ],
)
def test_they_are_read_as_people_type_them(name, typed, meant):
    assert parse_value(PARAMETERS[f"entry.{name}"], typed, PACK) == meant


def test_a_formats_file_holds_them_and_a_servers_is_refused():
    written = write_format("Cup", laid_over(Rules(), WATER), WATER).encode()
    assert read_format(written, "cup.toml", PACK, Rules(), "tempo") == WATER
    with pytest.raises(RuleError, match="Only a duel format"):
        read_rules(b"elements = water", "rules.toml", PACK)
    with pytest.raises(RuleError, match="lava"):
        read_format(b"elements = water, lava", "cup.toml", PACK, Rules(), "tempo")


@pytest.mark.parametrize(
    ("limit", "fits"),
    [
        ({"entry.elements": ("water",)}, lambda each: "water" in each.elements),
        ({"entry.rarities": ("uncommon",)}, lambda each: each.rarity == "uncommon"),
        ({"entry.stages": ("first",)}, lambda each: each in PACK.first_forms and each.evolves_to),
    ],
)
def test_loans_deals_and_built_teams_keep_to_them(limit, fits):
    rules = laid_over(Rules(), limit)
    outsider = next(each for each in PACK.final_forms if not fits(each))
    built = builds.fitted(PACK, rules, [builds.suggested(PACK, outsider)], 1, strict=True, size=6)
    first, second = deals.deal(PACK, rules, 1, size=3)
    everyone = [*deals.loans(PACK, rules, 1, 3, beside=(), level=50), *first, *second, *built.builds]
    assert len(everyone) == 15 and all(fits(PACK.species[each.species]) for each in everyone)
    assert [each.species for each in built.swaps] == [outsider.id]


def test_nobody_fights_as_a_form_that_could_not_enter():
    first, middle, final = PACK.line_of(PACK.starters[0])
    for stages, form in (((), final.id), (("first",), ""), (("first", "middle"), middle.id)):
        rules = laid_over(Rules(), {"entry.stages": stages})
        assert grown_fighter(PACK, rules, first, 50, AVERAGE_ROLLS).form == form


def test_either_of_two_elements_counts():
    dual = next(each for each in PACK.final_forms if len(each.elements) == 2)
    for element in dual.elements:
        assert not barring_rule(PACK, laid_over(Rules(), {"entry.elements": (element,)}), dual)


@pytest.mark.parametrize(
    ("overrides", "told"),
    [
        (WATER | {"entry.creatures": "draft"}, "8, and its hands need 12"),
        ({"entry.rarities": ("legendary",)}, "1, and a team needs 3"),
        ({"entry.rarities": ("legendary",), "entry.stages": ("first",)}, "0, and a team needs 3"),
    ],
)
def test_too_few_species_are_refused_with_the_count(overrides, told):
    with pytest.raises(RuleError, match=told):
        checked(Rules(), "f-1", {}, overrides, PACK)


def test_limits_that_a_new_pack_leaves_nobody_within_give_way():
    nobody = {"entry.rarities": ("legendary",), "entry.stages": ("first",)}
    assert not overridden(Rules(), nobody, PACK).entry.is_limited

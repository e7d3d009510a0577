import unicodedata

import pytest

from engine.analysis import builds
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.game.building import codes

PACK = bundled_pack()
FIRST, SECOND = builds.learnable(PACK.species["guarazar"])[:2]
A, B = (PACK.move_names[each]["en"] for each in (FIRST, SECOND))
A_PT, B_PT = (PACK.move_names[each]["pt-BR"] for each in (FIRST, SECOND))
PLAIN = f"Guarazar (Wary): {A}, {B} / Mordaço"


def keys(reading):
    return [each.key.removeprefix("build.read.") for each in reading.notes]


@pytest.mark.parametrize(
    "code",
    [
        PLAIN,
        PLAIN.upper(),
        unicodedata.normalize("NFD", PLAIN),
        f"guarazar(vigilante):{A_PT},{B_PT}/mordaco",
        f"// Guarazar :: {A},, {B}, Wary, / / Mordaço: / …",
        f"“Guarazar” [Wary]: ‘{A}’ / {B} | Mordaço.",
        f"```text\n1. Guarazar (Wary): {A}; {B}\n2. Mordaço\n```",
        f"```{PLAIN}```",
        f"`/team build code: {PLAIN}`",
        f"Guarazar {A} + {B} (Wary), Mordaço",
    ],
)
def test_a_code_is_read_as_people_type_it(code):
    (first, second), notes = codes.read(PACK, code)
    assert (first, second.species, notes) == (("guarazar", (FIRST, SECOND), "wary"), "mordaco", [])


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_every_species_and_move_is_read_back(language):
    for species in PACK.species.values():
        moves = builds.learnable(species)
        team = [builds.suggested(PACK, species, moves=moves[at : at + 4]) for at in range(0, len(moves), 4)]
        assert codes.read(PACK, codes.write(PACK, team, language)) == (team, [])


def test_a_wrong_name_gets_the_near_one_and_says_so():
    reading = codes.read(PACK, f"Gaurazar (Waryy): {A[:-1]}x, {B}")
    assert reading.builds == [("guarazar", (FIRST, SECOND), "wary")]
    assert keys(reading) == ["species", "nature", "move"]


def test_a_misspelt_species_after_a_comma_is_still_a_creature():
    assert [each.species for each in codes.read(PACK, "Guarazar, Mordaso").builds][-1] == "mordaco"


def test_all_that_cannot_be_used_is_named():
    foreign = next(each for each in PACK.moves if each not in builds.learnable(PACK.species["guarazar"]))
    reading = codes.read(PACK, f"Xyzzy: {A} / Guarazar: {A}, Plugh, {foreign}" + " / Mordaço" * 6)
    assert keys(reading) == ["no_species", "no_move", "not_learned", "extra"]
    assert len(reading.builds) == 6 and len(reading.builds[0].moves) == 3


@pytest.mark.parametrize("seed", range(5))
def test_a_completed_team_is_sound(seed):
    team = builds.completed(PACK, Rules(), (), seed)
    species = [PACK.species[each.species] for each in team]
    assert len({each.elements[0] for each in species}) == 6
    assert not any(each.evolves_to or each.rarity == "legendary" for each in species)
    assert all(each.weak - each.resisting <= 1 for each in builds.weaknesses(species))


def test_what_the_pack_or_the_rules_bar_gets_a_stand_in():
    legends = [each for each in PACK.final_forms if each.rarity == "legendary"][:2]
    own = builds.Build("guarazar", (FIRST, SECOND, "dropped"), "wary")
    others = [builds.suggested(PACK, each) for each in (*legends, PACK.species["mordaco"])]
    team, rules = [own._replace(species="dropped"), own, own, *others], Rules()
    bans = rules.battle.model_copy(update={"banned_species": ("mordaco",), "banned_moves": (SECOND,)})
    hand, swaps = builds.fitted(PACK, rules.model_copy(update={"battle": bans}), team, 1, strict=True, size=6)
    assert [each.rule for each in swaps] == ["gone", "move_banned", "move_gone", "repeat", "legendary", "banned"]
    assert len({each.species for each in hand} - {"dropped", "mordaco", legends[1].id}) == 6
    assert (hand[1].moves[0], len(hand[1].moves), hand[1].nature) == (FIRST, 3, "wary")
    assert not any(SECOND in each.moves for each in hand)

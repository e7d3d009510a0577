import pytest

from engine.combat.elements import Element, Matchup, attackers_of, targets_of

CHART = """
fire     | nature ice steel        | fire rock water     |
nature   | rock water              | fire nature flying  |
electric | flying water steel      | electric            | earth
flying   | nature earth            | fire flying rock    |
normal   |                         | rock                | ghost
psychic  | ghost                   | psychic             | steel
ghost    | psychic ghost           | normal              | steel
earth    | fire electric steel     | earth               | flying ghost
rock     | fire flying             | rock steel          |
water    | fire rock steel         | nature water ice    |
ice      | nature flying steel     | fire ice            |
steel    | normal psychic rock ice | nature flying steel | ghost
"""
ROWS = {name.strip(): cells for name, *cells in (row.split("|") for row in CHART.strip().splitlines())}


def test_there_are_twelve_elements():
    assert set(Element) == set(ROWS)


@pytest.mark.parametrize("attacker", ROWS)
def test_the_chart(attacker):
    found = [set(targets_of(Element(attacker), kind)) for kind in (Matchup.STRONG, Matchup.WEAK, Matchup.SCRATCH)]
    assert found == [set(cell.split()) for cell in ROWS[attacker]]


def test_the_chart_read_by_target():
    assert set(attackers_of(Element.GHOST, Matchup.SCRATCH)) == {"normal", "earth", "steel"}

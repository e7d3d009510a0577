import tomllib

from engine.content.pack.files import bundled_pack
from engine.content.rules.keys import PARAMETERS
from engine.content.rules.model import FORMAT_ONLY, Rules
from engine.content.rules.writer import write_rules
from tests.support.rules import changed


def test_every_key_has_its_range_beside_it():
    lines = write_rules(Rules()).splitlines()
    assert "throws = 3  # 1 to 10" in lines
    assert "equal_levels = true  # true or false" in lines
    assert sum("  # " in line for line in lines) == len(PARAMETERS) - len(FORMAT_ONLY)


def test_a_long_list_is_wrapped():
    pack = bundled_pack()
    rules = changed(Rules(), {"battle.banned_moves": list(pack.moves)[:60]}, pack)
    written = write_rules(rules)
    assert tomllib.loads(written)["battle"]["banned_moves"] == list(rules.battle.banned_moves)
    assert max(map(len, written.splitlines())) <= 120

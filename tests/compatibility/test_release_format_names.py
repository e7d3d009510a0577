"""A format that admins called "Open" before one was built in."""

import pytest

from engine.game.core.duel_formats import format_called, formats_of
from tests.compatibility.test_release_timers import GUILD, upgraded  # noqa: F401


@pytest.mark.parametrize(
    ("upgraded", "names"),
    [
        (
            "UPDATE formats SET name = CASE number WHEN 1 THEN 'OPEN' WHEN 2 THEN 'Open 2' ELSE name END",
            ["OPEN 3", "Open 2"],
        ),
        (
            "UPDATE formats SET name = CASE number WHEN 1 THEN 'Lívre' WHEN 2 THEN 'Opener' ELSE name END",
            ["Lívre 2", "Opener"],
        ),
    ],
    indirect=["upgraded"],
)
async def test_it_keeps_its_key_under_a_free_name(upgraded, names):  # noqa: F811
    server, pack = await upgraded.server(GUILD), upgraded.pack
    assert [each.name for each in formats_of(server, pack) if not each.is_built_in][:2] == names
    assert [format_called(server, pack, each).key for each in (*names, "Open", "Livre")] == [
        "f-1",
        "f-2",
        "open",
        "open",
    ]

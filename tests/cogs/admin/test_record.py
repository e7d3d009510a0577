from tests.support.month import scam
from tests.support.playing import join


async def test_a_scam_is_undone_across_a_restart(world):
    await scam.play(world, [await join(world, name, admin=name == "Ana") for name in ("Ana", "Beto", "Caio", "Dani")])

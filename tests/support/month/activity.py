"""The month's last chapter: the activity screen agrees with what the database holds."""

from tests.support.invariants.activity import activity_matches_a_recount


async def play(world, members):
    ana = members[0]
    await world.restart()
    shown = await ana.slash("arena activity")
    seen = await activity_matches_a_recount(world.game, world.guild.id)
    assert sum(week.active - week.returning for week in seen.weeks) >= len(members)
    for label, figures in {
        "Active": [week.active for week in seen.weeks],
        "Returning": [week.returning for week in seen.weeks],
        "Captures": [week.captures for week in seen.weeks],
        "Duels": [week.duels.total() for week in seen.weeks],
    }.items():
        assert f"**{label}** " + " · ".join([*map(str, figures[-4:-1]), f"({figures[-1]})"]) in shown.text
    assert not seen.newcomers or f"{seen.newcomers.total()} started" in shown.text

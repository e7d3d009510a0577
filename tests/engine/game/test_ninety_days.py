import pytest

from benchmarks import habits, ninety_days
from benchmarks.ninety_days import Day
from benchmarks.player import new_player

STEADY = [Day(n, 5, n, min(n, 60), 0, 0, 1, earned=100 * n, held=100, for_sale=1000) for n in range(91)]


@pytest.mark.parametrize(
    ("changed", "missed"),
    [
        (lambda day: {}, []),
        (lambda day: {"floor": min(day.number, 84), "level": day.number}, [0]),
        (lambda day: {"species": min(60, 16 + day.number)}, [1]),
        (lambda day: {"species": min(59, day.number)}, [1]),
        (lambda day: {"held": 1400 if day.number == 40 else 100}, [2]),
        (lambda day: {"for_sale": 0}, [3]),
    ],
)
def test_each_target_can_be_missed(changed, missed):
    results = ninety_days.targets([day._replace(**changed(day)) for day in STEADY], 60)
    assert [index for index, (_, met) in enumerate(results) if not met] == missed


async def test_the_simulated_player_gets_through_a_first_sunday():
    async with new_player(1) as player:
        friend = await player.befriend(1)
        await player.climb(afresh=True)
        await habits.live_day(player, friend, 2)
        day = await ninety_days.look(player, 2)
    assert day.species > 1 and day.floor and day.cosmetics and day.earned > day.held

"""The guided fights, played as their coaching says."""

from engine.combat.mercy.volleys import LANES, Cell
from engine.game.duels.tutorial import step_of, taught
from tests.support.playing import give_up


async def open_lesson(pupil, custom_id):
    shown = await pupil.slash("help")
    await pupil.press_stale(shown, custom_id)
    return shown


async def follow_lesson(world, pupil, shown):
    """Yields each step that is on screen, until the lesson is over."""
    (live,) = (each for each in world.game.live.values() if each.message_ref.message_id == shown.id)
    while not live.over:
        await pupil.press_stale(shown, f"watch:{live.record.id}")
        if live.over:
            break
        yield (step := step_of(live.battle))
        if step.holds:
            await pupil.press(shown, f"move:{live.record.id}:0:{_as_told(step, live.battle.view(0))}")
        else:
            await world.wait(2)
    await world.wait(3)


def _as_told(step, view):
    match step.key:
        case "elements":
            moves = enumerate(view.corners[0].moves)
            return next(f"m{index}" for index, each in moves if each.move.power and each.edge > 1)
        case "skill":
            return next(f"s{slot}" for slot, each in enumerate(view.teams[0].creatures) if not each.charged_in)
        case "lane":
            volley = view.parties[0].incoming
            return next(f"lane.{lane}" for lane in range(LANES) if all(beat[lane] != Cell.BULLET for beat in volley))
        case "act":
            return step.names["act"]
    return {"moves": "m0", "windup": "g", "focus": "f0", "cover": "f2"}.get(step.key, step.key)


async def lessons_leg(world, pupil, newcomer):
    shown = await newcomer.slash("duel practice", format="formation")
    yield "a first battle", newcomer, shown
    yield "a lesson instead", newcomer, await newcomer.press(shown, "guide:")
    await give_up(newcomer, shown)
    for ruleset in taught():
        shown, seen = await open_lesson(pupil, f"lesson:{ruleset}"), set()
        async for step in follow_lesson(world, pupil, shown):
            if step.key not in seen:
                seen.add(step.key)
                yield f"lesson {ruleset} {step.key}", pupil, shown
        yield f"lesson {ruleset} over", pupil, shown

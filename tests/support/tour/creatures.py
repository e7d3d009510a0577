"""Creatures, teams and the codex."""

from cogs.ui.screens.coaching import numbers_in
from engine.game.core.paging import PAGE_SIZE
from engine.game.creatures.teams import exchange
from tests.support.menus import move_to, take_out
from tests.support.tour.home import pick_member
from tests.support.tour.steps import NAMES, REFUSAL, offered


async def collection_leg(ana, bo):
    for species in offered(await ana.slash("codex"), "entry")[:PAGE_SIZE]:
        await ana.slash("arena grant", member=ana, species=species.split("/")[1], level=60)
    await ana.slash("arena grant", member=bo, species=species.split("/")[1], level=60)
    yield "collection", ana, (shown := await ana.slash("collection"))
    yield "collection page 2", ana, await ana.press(shown, "collection:")
    yield "creature", ana, await ana.press(shown, "inspect")
    yield "favourite", ana, await ana.press(shown, "favourite:")
    yield "moves", ana, await ana.press(shown, "moves:")
    yield "moves taught", ana, await ana.press(shown, "teach:")
    yield "collection filtered", ana, await ana.slash("collection", favourites=True, sort="level")
    for command in ("info", "moves", "favourite"):
        yield f"creature {command}", ana, await ana.slash(f"creature {command}", creature="#4")
    yield "renamed", ana, await ana.slash("creature rename", creature="#4", name=NAMES[2])
    yield (
        "renamed on its card",
        ana,
        await ana.fill(await ana.slash("creature info", creature="#4"), "rename:", {"name": NAMES[2]}),
    )
    yield "release from its card", ana, await ana.press(await ana.slash("creature info", creature="#1"), "release:")
    yield "release", ana, (shown := await ana.slash("creature release", creature="#10"))
    yield "released", ana, await ana.press(shown, "confirm:release")
    for _ in range(PAGE_SIZE + 2):
        await ana.slash("arena grant", member=ana, species=species.split("/")[1], level=60)
    filters = {"duplicates": True, "min_ivs": 1, "min_quality": "frail"}
    yield "collection duplicates", ana, (shown := await ana.slash("collection", **filters))
    yield "collection narrowed", ana, await ana.press(shown, "narrow:", "all")
    yield "collection sifted", ana, await ana.fill(shown, "sift:", {"min_quality": "frail"})
    yield "tidy from the collection", ana, await ana.press(shown, "tidy:")
    yield "tidy", ana, (shown := await ana.slash("creature tidy", max_quality="flawless"))
    yield "tidy page 2", ana, await ana.press(shown, "tidying:")
    yield "tidy keeps one", ana, await ana.press(shown, "spare:")
    yield "tidied", ana, await ana.press(shown, "confirm:tidy")
    yield "nothing to tidy", ana, await ana.slash("creature tidy")
    yield "compare", ana, await ana.slash("creature compare", creature="#4", other="#1")
    yield "their collection", ana, (shown := await ana.slash("collection", member=bo))
    await pick_member(ana, shown, bo, "visit_member")
    yield "their creature", ana, await ana.press(shown, "peek:")
    yield "compare with theirs", ana, await ana.press(shown, "compare:")
    yield "their collection again", ana, await ana.press(await ana.press(shown, "peek:"), "visit:")


async def team_leg(world, ana):
    second = (await ana.slash("team show")).control("teammate")["options"][1]["value"]  # a catch may not have joined
    yield "team remove", ana, await take_out(ana, int(second))
    yield "team add", ana, await ana.slash("team add", creature=f"#{second}")
    yield "team reorder", ana, await move_to(ana, 1, 3)
    for command in ("save", "use", "forget"):
        yield f"line-up {command}", ana, await ana.slash(f"team {command}", name=NAMES[0])
    yield "best team", ana, (shown := await ana.press(await ana.slash("team show"), "best"))
    _, present, former = shown.control("unbest:")["custom_id"].split(":")
    yield "best team for the tower", ana, await ana.press(shown, "best:")
    yield "best team undone", ana, await ana.press(shown, "unbest:")
    team, (outsider, *rest) = numbers_in(former), numbers_in(present)
    await exchange(world.game, world.who(ana), team, rest[:1])  # so that its best has a place to improve
    await ana.press_stale(shown, f"promote:{ana.id}:{outsider}")  # only a catch is offered this button
    yield "promoted", ana, shown
    await ana.press(shown, "unbest:")
    await exchange(world.game, world.who(ana), rest[:1], team)
    yield "team", ana, (shown := await ana.slash("team show"))
    yield "teammate", ana, await ana.press(shown, "teammate")
    yield "orders", ana, await ana.press(shown, "orders:")
    yield "orders changed", ana, await ana.press(shown, "order:")
    yield "candidates", ana, await ana.press(await ana.press(shown, "team"), "candidates")
    yield "counters", ana, await ana.press(shown, "candidates", "nature")
    yield "enlisted", ana, await ana.press(shown, "enlist:")
    yield "no line-ups", ana, (shown := await ana.press(await ana.slash("team show"), "lineups"))
    yield "line-ups", ana, await ana.fill(shown, "lineup:save", {"name": NAMES[0]})
    await ana.press(await ana.press(shown, "lineup:use"), "lineups")
    yield "line-up question", ana, await ana.press(shown, "lineup:forget")
    yield "line-up deleted", ana, await ana.press(shown, "confirm:forget")


async def codex_leg(ana):
    yield "codex", ana, (shown := await ana.slash("codex"))
    yield "codex page 2", ana, await ana.press(shown, "codex:")
    yield "codex species", ana, await ana.press(shown, "entry")
    yield "codex element", ana, await ana.press(shown, "entry:element")
    yield "codex missing", ana, await ana.press(await ana.slash("codex"), "missing")
    move = (await ana.suggest("calc", "move", ""))[0]
    yield "codex move", ana, await ana.slash("codex", entry=move["name"])
    conditions = {"attack_stage": 1, "attacker_status": "weakened", "defender_status": "sleep"}
    species = offered(await ana.slash("codex"), "entry")[0].split("/")[1]
    yield "calc conditions", ana, await ana.slash("calc", attacker="#7", defender=species, **conditions)
    yield f"{REFUSAL} unknown name", ana, await ana.slash("codex", entry="0000")

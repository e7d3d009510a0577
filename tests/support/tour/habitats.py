"""Habitats, and a hunt."""

from tests.support.tour.steps import REFUSAL, give_up, offered


async def habitats_leg(member):
    yield "habitats", member, (shown := await member.press(await member.slash("codex"), "habitats"))
    yield "habitat", member, await member.press(shown, "habitat", offered(shown, "habitat")[0])
    quarry = offered(shown, "entry")[0]
    yield "species to hunt", member, await member.press(shown, "entry", quarry)
    yield "hunt", member, (wild := await member.press(shown, "capture:"))
    yield "hunt over", member, await give_up(member, wild)
    yield "habitats with a hunt", member, await member.press(await member.slash("codex"), "habitats")
    yield f"{REFUSAL} hunt too early", member, await member.slash("capture", hunt="boitata")

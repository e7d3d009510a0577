"""What a correction will change, before an admin confirms it and after."""

from cogs.ui.form import Form, Question
from cogs.ui.markup import clip
from cogs.ui.screen import WARNING, Button, Row, Screen, Style, lines
from cogs.ui.screens.admin.dealings import creature_words, deal_lines, name_of
from cogs.ui.screens.admin.record_pages import back_button
from cogs.ui.text import Text
from engine.game.admin.corrections.plans import Move, Obstacle, Payment, Plan
from engine.game.admin.corrections.reversing import Reversal
from engine.game.admin.corrections.voiding import Voiding
from engine.game.core.corrections import LONGEST_REASON

RIVALS_SHOWN = 10


def reversal_question(t: Text, reversal: Reversal, user_id: int, seize: bool, then: str, news: str | None) -> Screen:
    """`then` names the deal to go back to afterwards, as kind-id."""
    (deal, plan), this = reversal, f"{reversal.deal.id.kind}:{reversal.deal.id.id}:{user_id}"
    ways: dict[str, Button] = {}
    for each in plan.obstacles:
        if later := each.deal:
            route = f"reverse:{later.id.kind}:{later.id.id}:{user_id}:0:{then or f'{deal.id.kind}-{deal.id.id}'}"
            ways[route] = Button(route, t(f"correct.first.{later.id.kind}", id=later.id.id), "↩️", Style.BLUE)
        if each.name == "moved_on" and each.party:
            label = t("correct.seize", name=clip(each.party.name, 16))
            ways.setdefault("seize", Button(f"reverse:{this}:1:{then}", label, "✋"))
        elif each.name in ("spent", "no_payer") and (payee := deal.sides[deal.net_coins < 0].party):
            label = t("correct.make_good", name=clip(payee.name, 16))
            ways["gift"] = Button(f"member_coins:{payee.user_id}", label, "🪙")
    asked = f"{this}:{int(seize)}:{then}"
    screen = _question(t, plan, f"confirm:reverse:{asked}", f"reverse:{asked}", user_id, news)
    screen.title = f"↩️ {t(f'record.reverse.{deal.id.kind}', id=deal.id.id)}"
    screen.body = lines(news, deal_lines(t, deal))
    screen.rows[:0] = [[each] for each in [*ways.values()][-4:]]
    if plan.is_empty and deal.undone:
        screen.body += "\n\n" + t("correct.undone")
    return screen


def taking_question(t: Text, plan: Plan, title: str, route: str, user_id: int, news: str | None) -> Screen:
    screen = _question(t, plan, f"confirm:{route}", route, user_id, news)
    screen.title = title
    return screen


def void_question(t: Text, plan: Voiding, news: str | None) -> Screen:
    points = [f"`{gain:+4}` {name_of(t, party)}" for party, gain in plan.points]
    more = len(points) - 1 - RIVALS_SHOWN
    names = {"name": name_of(t, plan.member), "rival": name_of(t, plan.rival)}
    body = lines(
        news,
        t(f"correct.void.{'ask_rival' if plan.rival else 'ask'}", count=plan.duels, **names),
        *points[: RIVALS_SHOWN + 1],
        t("correct.void.more", count=more) if more > 0 else None,
        t("correct.void.unrecorded", count=plan.unrecorded) if plan.unrecorded > 0 else None,
    )
    user = plan.member.user_id
    route = f"confirm:void:{user}:{plan.rival.user_id if plan.rival else 0}:{plan.mark}"
    confirm = Button(route, t("correct.void.button"), "🧹", Style.RED)
    rows: list[Row] = [[_reason_button(t, route)], [confirm, back_button(t, user)]]
    footer = f"{t('correct.void.rest')} {t('correct.told')}"
    return Screen(t("correct.void.title"), body, rows, footer=footer, colour=WARNING)


def reason_form(t: Text, confirmation: str) -> Form:
    """Sending it is the press of the confirming button."""
    question = Question(
        "reason", t("ban.ask.reason"), hint=t("correct.reason.hint"), longest=LONGEST_REASON, required=False
    )
    return Form(f"confirm:{confirmation.replace('/', ':')}", t("correct.reason.title"), [question])


def _reason_button(t: Text, confirm: str) -> Button:
    return Button(f"with_reason:{confirm.removeprefix('confirm:').replace(':', '/')}", t("correct.reason.title"), "✏️")


def done_lines(t: Text, plan: Plan) -> str:
    return lines(t("correct.done"), *_changes(t, plan))


def _question(t: Text, plan: Plan, confirm: str, again: str, user_id: int, news: str | None) -> Screen:
    notes = [t("correct.overfull", name=name_of(t, each)) for each in plan.overfull]
    notes += [t("correct.listed", goods=creature_words(t, each.lot)) for each in plan.moves if each.listed]
    notes += [t("correct.brought_back", goods=creature_words(t, each.lot)) for each in plan.moves if not each.holder]
    capped = [each for each in plan.obstacles if each.name == "has_only" and not plan.is_empty]
    notes += [_obstacle(t, each) for each in capped]  # it explains the amount that is taken
    obstacles = [each for each in plan.obstacles if each not in capped]
    hindered = [each for each in obstacles if each.name != "home"]
    parts = (
        (t("correct.will"), lines(*_changes(t, plan), *(f"-# {each}" for each in notes))),
        (t("correct.will_not"), lines(*(_obstacle(t, each) for each in obstacles))),
    )
    buttons = [
        Button(f"{confirm}:{plan.mark}", t("correct.confirm_part" if hindered else "correct.confirm"), "", Style.RED)
    ] * (not plan.is_empty)
    waiting = [Button(again, t("correct.again"), "🔄")] * any(each.name == "fighting" for each in plan.obstacles)
    reason = [_reason_button(t, each.id) for each in buttons]
    rows: list[Row] = [waiting, reason, [*buttons, back_button(t, user_id)]]
    footer = "" if plan.is_empty else t("correct.told")
    return Screen("", news or "", rows, [each for each in parts if each[1]], footer, WARNING)


def _changes(t: Text, plan: Plan) -> list[str]:
    starters = [t("correct.starter", name=name_of(t, each)) for each in plan.emptied]
    return [*(_move(t, each) for each in plan.moves), *(_payment(t, plan.payment) if plan.payment else ()), *starters]


def _move(t: Text, move: Move) -> str:
    way = "moved" if move.holder and move.to else "removed" if move.holder else "restored"
    names = {"holder": name_of(t, move.holder), "to": name_of(t, move.to)}
    return t(f"correct.creature.{way}", goods=creature_words(t, move.lot), **names)


def _payment(t: Text, pay: Payment) -> list[str]:
    names = {"holder": name_of(t, pay.payer), "to": name_of(t, pay.payee)}
    paid = t("correct.coins.moved" if pay.payee else "correct.coins.removed", coins=pay.coins, **names)
    return [paid] * bool(pay.coins) + [t("correct.coins.fee", coins=pay.fee, **names)] * bool(pay.fee)


def _obstacle(t: Text, obstacle: Obstacle) -> str:
    values = {"name": name_of(t, obstacle.party), "goods": obstacle.lot and creature_words(t, obstacle.lot)}
    told = t(f"correct.obstacle.{obstacle.name}", coins=obstacle.coins, **values)
    return lines(told, deal_lines(t, obstacle.deal) if obstacle.deal else None)

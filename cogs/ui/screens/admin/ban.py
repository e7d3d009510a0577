"""A ban, as admins set it and as the member meets it."""

from collections.abc import Sequence

from cogs.ui.form import Form, Question
from cogs.ui.markup import moment, plain
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.text import Text
from engine.game.admin.bans import LONGEST_REASON, MOST_DAYS, Ban, PastBan, days_left
from engine.game.core.context import Who
from engine.game.tournaments.ban_stakes import Stake

PAST_SHOWN = 3


def ban_terms(t: Text, ban: Ban) -> str:
    return lines(
        t("ban.ends", when=moment(ban.until)) if ban.until else t("ban.no_end"),
        t("ban.reason", reason=plain(ban.reason)) if ban.reason else None,
    )


def stake_lines(t: Text, stakes: Sequence[Stake], ban: Ban) -> str | None:
    kept = [each for each in stakes if each.outlasts(ban.until)]
    lost = [each for each in stakes if each not in kept]
    told = [t(key, names=_names(these)) for key, these in (("ban.out_of", lost), ("ban.still_in", kept)) if these]
    return lines(*told) or None


def _names(stakes: Sequence[Stake]) -> str:
    return ", ".join(f"**{plain(each.name)}**" for each in stakes)


def past_ban_lines(t: Text, past: Sequence[PastBan]) -> str | None:
    told = [
        t("ban.lifted" if each.lifted else "ban.ran_out", began=moment(each.began), ended=moment(each.ended))
        + (f": {plain(each.reason)}" if each.reason else "")
        for each in past[:PAST_SHOWN]
    ]
    earlier = t("ban.earlier", count=len(past) - PAST_SHOWN) if len(past) > PAST_SHOWN else None
    return lines(t("ban.past", count=len(past)), *told, earlier) if past else None


def ban_buttons(t: Text, user_id: int, ban: Ban | None) -> list[Button]:
    if not ban:
        return [Button(f"member_ban:{user_id}", t("member.ban"), "🚫", Style.RED)]
    return [
        Button(f"member_unban:{user_id}", t("member.unban"), "🔓", Style.GREEN),
        Button(f"ban_terms:{user_id}", t("ban.change"), "⏳"),
    ]


def _asking(t: Text, admin: Who, member: Who, entered: Sequence[Stake]) -> str:
    return lines(
        t("member.ask_ban", name=plain(member.name)),
        t("ban.yourself") if admin.user_id == member.user_id else None,
        t("ban.would_leave", names=_names(entered)) if entered else None,
        *(t("ban.would_stay", name=plain(each.name), when=moment(each.deadline)) for each in entered if each.deadline),
    )


def terms_question(t: Text, admin: Who, member: Who, lost: Sequence[Stake], days: int, draft: str) -> Screen:
    """For a ban whose days and reason are given already."""
    label = t("ban.for_days", count=days) if days else t("ban.for_good")
    buttons = [
        Button(f"confirm:ban_as:{member.user_id}:{days}:{draft}", label, "🚫", Style.RED),
        Button(f"member:{member.user_id}", t("setup.back"), "◀️"),
    ]
    return Screen(body=_asking(t, admin, member, lost), rows=[buttons], colour=WARNING)


def ban_question(t: Text, admin: Who, member: Who, stakes: Sequence[Stake]) -> Screen:
    user_id = member.user_id
    return Screen(
        body=_asking(t, admin, member, [each for each in stakes if not each.lost]),
        rows=[
            [Button(f"ban_terms:{user_id}", t("ban.with_terms"), "⏳", Style.RED)],
            [
                Button(f"confirm:ban:{user_id}", t("ban.for_good"), "🚫", Style.RED),
                Button(f"member:{user_id}", t("setup.back"), "◀️"),
            ],
        ],
        colour=WARNING,
    )


def ban_form(t: Text, member: Who, ban: Ban | None, now: int) -> Form:
    days, reason = (str(days_left(ban, now) or ""), ban.reason) if ban else ("", "")
    questions = [
        Question("days", t("ban.ask.days"), days, hint=t("ban.hint.days", highest=MOST_DAYS), required=False),
        Question(
            "reason", t("ban.ask.reason"), reason, hint=t("ban.hint.reason"), longest=LONGEST_REASON, required=False
        ),
    ]
    return Form(f"ban_terms:{member.user_id}", t("ban.title", name=member.name), questions)

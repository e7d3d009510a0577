"""A real bot on the strict reading of Discord's rules for files and notifications."""

from tests.support.standin.files import media_of
from tests.support.standin.table import until


def picture(message):
    return next((each["attachment_id"] for each in media_of(message.data["components"])), None)


async def test_a_duel_calls_its_opponent_in_words_and_keeps_its_picture(table):
    await table.launch()
    ana, bo = await table.join("Ana"), await table.join("Bo")
    files, duel = table.discord.api.files, await table.duel(ana, bo)
    public = duel.public
    uploaded = await until(lambda: picture(public), "the picture")
    await table.redrawn(public)
    assert picture(public) == uploaded
    assert public.called == [bo.id] and public.notification.startswith("⚔️ Ana challenges you to a rated duel")

    files.keeps = False
    await table.redrawn(public)
    assert picture(public) not in (None, uploaded)

    files.keeps, uploaded = True, picture(public)
    await table.kill()
    await table.launch()
    await until(lambda: picture(public) not in (None, uploaded), "the picture to be sent again", 30)
    await table.expect_clean()
    assert "layout" not in table.log.read_text()

import logging

from cli.logs import HIDDEN, Redacting


def test_no_token_survives_in_a_message_its_arguments_or_a_traceback():
    error = ValueError("PATCH /webhooks/12/reply.token/messages with bot.token")
    record = logging.LogRecord("x", logging.ERROR, "", 0, "bot.token %r", (["bot.token"],), (ValueError, error, None))
    line = Redacting("bot.token").format(record)
    assert ".token" not in line and line.count(HIDDEN) == 4

"""What `run` checks before it opens any connection."""

import logging
import os

import pytest

from cli.connection import token_of, use_endpoints
from cli.logs import Redacting
from config.errors import SetupError
from config.settings import Settings, load_settings


@pytest.fixture(autouse=True)
def bare_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("WILDRING_", "DISCORD_"))]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("api", "gateway", "message"),
    [
        ("http://127.0.0.1", None, "Set both"),
        (None, "ws://127.0.0.1", "Set both"),
        ("127.0.0.1", "ws://127.0.0.1", "WILDRING_API_BASE must"),
        ("http://127.0.0.1", "ws://127.0.0.1:port", "WILDRING_GATEWAY_URL must"),
    ],
)
def test_half_set_or_malformed_endpoints_are_refused(api, gateway, message):
    with pytest.raises(SetupError, match=message):
        use_endpoints(Settings(api_base=api, gateway_url=gateway))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"WILDRING_FRAME_SECONDS=soon", "WILDRING_FRAME_SECONDS"),
        (b"DISCORD_TOKEN=\x00\x01", "UTF-8"),
        (b"DISCORD_TOKEN=two words", "holds a space"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, content, message):
    (tmp_path / ".env").write_bytes(content)
    with pytest.raises(SetupError, match=message):
        token_of(load_settings())


def test_a_token_is_read_from_a_file_saved_on_windows(tmp_path):
    (tmp_path / ".env").write_bytes("DISCORD_TOKEN=a.b.c \r\n".encode("utf-8-sig"))
    assert token_of(load_settings()) == "a.b.c"


def test_logs_hide_tokens_even_in_tracebacks():
    error = ValueError("Bot a.b.c")
    record = logging.LogRecord("x", logging.ERROR, "", 0, "PATCH /webhooks/1/brief/x", (), (ValueError, error, None))
    text = Redacting("a.b.c").format(record)
    assert "/webhooks/1/[hidden]/x" in text
    assert text.endswith("Bot [hidden]")

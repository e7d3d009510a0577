import os
from pathlib import Path

import pytest

from config.errors import SetupError
from config.settings import load_settings
from tests.support.file_forms import SAVED_AS

CLEAN = "DISCORD_TOKEN=se.cr.et\nWILDRING_PACK=criações\nWILDRING_FRAME_SECONDS=2.5\n"
TYPED = "discord_token = 'se.cr.et' # mine\nexport Wildring_Pack=\"criações\"\nOTHER=1\nWILDRING_FRAME_SECONDS= 2,5 # s"


@pytest.fixture(autouse=True)
def _alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for key in [key for key in os.environ if key.startswith(("WILDRING_", "DISCORD_"))]:
        monkeypatch.delenv(key)


def load(data):
    Path(".env").write_bytes(data)
    return load_settings()


@pytest.mark.parametrize("text", [CLEAN, TYPED], ids=["clean", "typed"])
@pytest.mark.parametrize("form", [each for each in SAVED_AS if each != "title"])
def test_it_reads_the_same_however_it_was_saved(form, text):
    settings = load(SAVED_AS[form](text))
    assert settings.discord_token.get_secret_value() == "se.cr.et"
    assert (settings.pack, settings.frame_seconds) == (Path("criações"), 2.5)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (r"WILDRING_PACK=C:\new\table", r"C:\new\table"),
        (r"WILDRING_PACK='C:\my packs\new' # mine", r"C:\my packs\new"),
        ("WILDRING_PACK=“my pack” # mine", "my pack"),
        ("WILDRING_PACK=\nWILDRING_PACK=mine", "mine"),
        ("OTHER='two\nlines'\nWILDRING_PACK=mine", "mine"),
        ("WILDRING_PACK=pack#2 # mine", "pack#2"),
        ("WILDRING_PACK=${PACKS}/mine", "all/mine"),
        ("WILDRING_PACK= # none yet", None),
        ('WILDRING_PACK=""', None),
    ],
)
def test_a_value_is_read_as_it_was_meant(line, meant, monkeypatch):
    monkeypatch.setenv("PACKS", "all")
    assert load(line.encode()).pack == (meant and Path(meant))


def test_the_environment_wins(monkeypatch):
    monkeypatch.setenv("WILDRING_FRAME_SECONDS", "4")
    assert load(CLEAN.encode()).frame_seconds == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("WILDRING_PAKC=x", "line 1: .* Did you mean WILDRING_PACK"),
        ("DISCORD_TOKN=se.cr.et", "Did you mean DISCORD_TOKEN"),
        ("DISCORD_TOKEN: se.cr.et", "KEY=value"),
        ("DISCORD_TOKEN='se.cr.et", "any quote closed"),
        ("se.cr.et", "KEY=value"),
        ("\n\nMy arena\n" + CLEAN, "line 3: .* start it with #"),
        ("set DISCORD_TOKEN=se.cr.et", "KEY=value"),
        ("WILDRING_PACK='Ana's pack'", "any quote closed"),
        (r'WILDRING_PACK="C:\new"', "backslash inside quotes"),
        (r"WILDRING_PACK='\\host\packs'", "backslash inside quotes"),
        ("WILDRING_PACK=${NEVER_SET}/mine", "not set"),
        ("OTHER='unclosed\nDISCORD_TOKEN=se.cr.et\nLAST=closed'", "line 1: an unclosed quote"),
        (CLEAN + "DISCORD_TOKEN=", "line 4: .* another value"),
        ("DISCORD_TOKEN=“se.cr.et", "unclosed quote"),
        (CLEAN + "discord_token=b", "line 4: .* another value"),
        *((f"WILDRING_FRAME_SECONDS={bad}", "WILDRING_FRAME_SECONDS") for bad in ("0", "-1", "nan", "1e99")),
    ],
)
def test_a_fault_is_named_without_the_token(text, message):
    with pytest.raises(SetupError, match=f"^.env.*{message}") as refusal:
        load(text.encode())
    assert "se.cr.et" not in str(refusal.value)

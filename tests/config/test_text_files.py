import pytest

from config.text_files import decode, decode_with_encoding

NAMES = {"utf-8": "utf-8", "utf-8-sig": "utf-8", "utf-16": "utf-16le", "cp1252": "windows-1252"}
# A guess at the encoding, made for prose, misreads or refuses each of these.
SHORT = ["# ÁÉÍÓÚ ÃÕ\nx=1", "WILDRING_PACK=JoãoÃ", "WILDRING_PACK=ÉÇÃO©", "# coding: cp1252\nx=é"]


@pytest.mark.parametrize("text", SHORT)
@pytest.mark.parametrize("encoding", NAMES)
def test_a_short_file_is_read_and_its_encoding_named(encoding, text):
    assert decode_with_encoding(text.encode(encoding)) == (text, NAMES[encoding])


@pytest.mark.parametrize("text", ["", "team_size = 3\n"])
def test_plain_ascii_is_called_utf_8(text):
    assert decode_with_encoding(text.encode()) == (text, "utf-8")


def test_line_ends_and_invisible_marks_make_no_difference():
    assert decode("a\r\nb\r\r\nc\r\u200bd\x1a".encode()) == "a\nb\nc\nd"


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04\x14\x00\x00\x00",
        b"team_size = 30\n\x00",
        b"pack=\x81",
        "pack=ação".encode("utf-16-le"),
        "pack=ação".encode("utf-16")[:-1],
    ],
    ids=["workbook", "stray zero", "no such letter", "no BOM", "cut short"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(UnicodeError):
        decode(data)

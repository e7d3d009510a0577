import pytest

from config.errors import SetupError
from engine.content.pack.files import load_pack
from tests.support.small_pack import save_tables

SQUARE = '<rect id="u0" width="9" height="9"/>'
CHAIN = "".join(f'<use id="u{n + 1}" href="#u{n}"/>' for n in range(20_000))


def pack_with(folder, body, size='viewBox="0 0 9 9"'):
    save_tables(folder)
    (folder / "art").mkdir()
    for name, drawn in (("tico", f"{size}>{body}"), ("tora", f'viewBox="0 0 9 9">{SQUARE}')):
        (folder / "art" / f"{name}.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {drawn}</svg>')
    return load_pack(folder)


@pytest.mark.parametrize(
    "drawing",
    [(SQUARE, 'width="0" height="0"'), ("<g>" * 20_000 + SQUARE + "</g>" * 20_000,), (SQUARE + CHAIN,)],
    ids=["no size", "nested", "chained"],
)
def test_a_drawing_that_cannot_be_drawn_is_refused_by_name(tmp_path, drawing):
    with pytest.raises(SetupError, match=r"tico\.svg cannot be drawn") as refusal:
        pack_with(tmp_path, *drawing)
    assert "tora.svg" not in str(refusal.value)


def test_a_sound_drawing_passes(tmp_path):
    assert pack_with(tmp_path, "<g>" * 50 + SQUARE + "</g>" * 50).art["tico"].parent.parent == tmp_path

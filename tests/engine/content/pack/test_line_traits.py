import pytest

from config.errors import SetupError
from engine.content.pack.files import BUNDLED, bundled_pack, read_pack, write_pack
from tests.support.small_pack import TABLES, pack_in


def with_traits(folder, *cells):
    rows = zip(TABLES["species"].splitlines(), ("trait", *cells), strict=True)
    return pack_in(folder, species="".join(f"{row},{cell}\n" for row, cell in rows))


@pytest.mark.parametrize(
    ("cells", "trait"),
    [(("", ""), ""), (("", "Play Dead"), "play_dead"), (("haunt",) * 2, "haunt"), (("none", ""), "")],
)
def test_one_cell_serves_a_line_and_is_exported(tmp_path, cells, trait):
    pack = with_traits(tmp_path / "in", *cells)
    write_pack(pack, tmp_path / "out")
    assert [each.trait for each in read_pack(tmp_path / "out").species.values()] == [trait, trait]


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (("haunt", "embers"), "row 3, column trait: tora has embers, but tico of the same line has haunt"),
        (("hant", "haunt"), "row 2, column trait: .* Did you mean: haunt"),
    ],
)
def test_a_wrong_trait_is_named(tmp_path, cells, said):
    with pytest.raises(SetupError, match=said):
        with_traits(tmp_path, *cells)


@pytest.mark.parametrize(("cell", "trait"), [("", "embers"), ("haunt", "haunt"), ("none", "")])
def test_a_row_that_overrides_one_bundled_form_speaks_for_its_line(tmp_path, cell, trait):
    head, _, second, *_ = (BUNDLED / "species.csv").read_text("utf-8").splitlines()
    (tmp_path / "species.csv").write_text(f"{head}\n{second.replace(',embers,', f',{cell},')}\n", "utf-8")
    pack = read_pack(tmp_path)
    assert {each.trait for each in pack.line_of(pack.species["guarito"])} == {trait}
    assert pack.species["botiri"] == bundled_pack().species["botiri"]

import pytest

from config.errors import SetupError
from engine.content.pack.files import read_pack, write_pack

pytestmark = pytest.mark.usefixtures("untried_pictures")

HEADER = "id,element,category,power,accuracy,cooldown,name_en"


def with_move(folder, columns, cells):
    (folder / "moves.csv").write_text(f"{HEADER},{columns}\nnip,fire,physical,40,100,1.4,Nip,{cells}\n", "utf-8")
    return read_pack(folder)


def test_any_language_may_have_a_column_and_an_export_keeps_it(tmp_path):
    pack = with_move(tmp_path, "name_pt,Name ES,name_es-419,name_pl", "Beliscão,Pellizco,Pellizquito,")
    names = [pack.move_names["nip"][each] for each in ("pt-BR", "es-ES", "es-419", "pl", "ja")]
    assert names == ["Beliscão", "Pellizco", "Pellizquito", "Nip", "Nip"]
    assert pack.moves_by_name.find("pellizco")[0] == "nip"
    write_pack(pack, tmp_path / "out")
    assert read_pack(tmp_path / "out").move_names == pack.move_names


def test_lore_in_a_further_language_is_read_and_exported(tmp_path):
    write_pack(with_move(tmp_path, "name_pt", ""), tmp_path / "a")
    header, first, *rest = (tmp_path / "a/species.csv").read_text("utf-8").splitlines()
    (tmp_path / "a/species.csv").write_text("\n".join([f"{header},lore_pl", f"{first},Mały.", *rest]), "utf-8")
    write_pack(read_pack(tmp_path / "a"), tmp_path / "b")
    translated, other, *_ = read_pack(tmp_path / "b").species.values()
    assert (translated.lore["pl"], other.lore["pl"]) == ("Mały.", other.lore["en"])


@pytest.mark.parametrize(
    ("columns", "cells", "cause"),
    [
        ("name_es,name_es", "a,b", "name_es appears twice"),
        ("name_es", "x" * 25, "column name_es: 25 characters"),
        ("name_es", "Hot Paws", 'column name_es: hot_paws and nip are both called "Hot Paws"'),
        ("name_pt", "Pata Quente", "column name_pt: hot_paws and nip are both called"),
        ("name_qq", "a", '"name_qq" is unknown'),
    ],
)
def test_a_bad_translation_is_refused_by_its_column(tmp_path, columns, cells, cause):
    with pytest.raises(SetupError, match=cause):
        with_move(tmp_path, columns, cells)

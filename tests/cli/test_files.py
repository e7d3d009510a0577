import json

from cli.main import main
from engine.content.pack.files import bundled_pack


def test_a_ruleset_is_exported_edited_and_checked(tmp_path, capsys):
    assert main(["ruleset", "export", "formation"]) == 0
    file = tmp_path / "rules.toml"
    file.write_text(capsys.readouterr().out.replace("throws = 3", "throws = 4"))
    assert main(["ruleset", "check", str(file), "--json"]) == 0
    read = json.loads(capsys.readouterr().out)["parameters"]
    assert (read["ruleset"], read["capture.throws"]) == ("formation", 4)
    assert read["team_size"] == read["formation.team_size"]

    file.write_text("throws = 0")
    assert main(["ruleset", "check", str(file)]) == 1
    assert capsys.readouterr().err.startswith("rules.toml:1: capture.throws")


def test_a_pack_is_exported_and_checked_through_the_setting(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("WILDRING_PACK", str(tmp_path))
    assert main(["pack", "check"]) == 1
    assert main(["pack", "export", str(tmp_path)]) == 0
    assert "holds no pack" in capsys.readouterr().err
    assert main(["pack", "check", "--json"]) == 0
    counts = json.loads(capsys.readouterr().out)
    assert (counts["species"], counts["moves"]) == (len(bundled_pack().species), len(bundled_pack().moves))

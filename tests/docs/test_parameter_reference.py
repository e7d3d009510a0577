from scripts.parameter_reference import PAGE, render


def test_the_page_matches_the_rules_model():
    assert PAGE.read_text(encoding="utf-8") == render(), "run `python -m scripts.parameter_reference`"

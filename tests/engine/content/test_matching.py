import pytest

from engine.content.matching import Names, fold

NAMES = Names(
    [
        ("Balde de Água", "bucket"),
        ("Águas Termais", "spring"),
        ("Água", "water"),
        ("Water", "water"),
        ("Cat's Paw", "paw"),
        ("Cata-Vento", "whirligig"),
        ("Rex", 1),
        ("rex", 2),
    ]
)


@pytest.mark.parametrize("typed", ["AGUA", "água", "a\u0301gua", " Água ", "ag\u200bua", "WATER", "agau", "watr"])
def test_case_accents_language_and_one_typo(typed):
    assert NAMES.find(typed) == ["water"]
    assert NAMES.search(typed)[0] == "water"


@pytest.mark.parametrize("typed", ["cat’s paw", "cats paw", "cat´s  paw", "CAT'S_PAW"])
def test_quotes_and_gaps(typed):
    assert NAMES.find(typed) == ["paw"]


@pytest.mark.parametrize("typed", ["", "rez", "wtear!", "zzzzzz", "x" * 100_000], ids=lambda text: text[:8])
def test_find_does_not_guess(typed):
    assert NAMES.find(typed) == []


def test_a_shared_name_gives_everything_that_has_it():
    assert NAMES.find("REX") == [1, 2]


def test_search_puts_the_exact_name_before_a_start_before_a_part():
    assert NAMES.search("agua") == ["water", "spring", "bucket"]


def test_search_forgives_a_typo_in_a_half_typed_name():
    assert NAMES.search("bakde") == ["bucket"]


def test_an_empty_search_lists_up_to_the_limit():
    assert NAMES.search("", limit=2) == ["bucket", "spring"]


def test_a_nickname_key_that_the_release_stored_is_still_found():
    assert fold("カギ") == "カキ"
    assert Names.of_keys(["カキ"]).find("カギ") == ["カキ"]

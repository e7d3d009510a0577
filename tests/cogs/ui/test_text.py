import discord
import pytest

from cogs.ui.text import Text, language_of
from config.catalogue import language_name
from engine.content.pack.files import bundled_pack
from tests.support.pseudo_language import installed

FORMS = {form: form for form in ("zero", "one", "two", "few", "many", "other")}


@pytest.fixture(autouse=True)
def more_languages(tmp_path):
    with installed(tmp_path / "locales", **{tag: {"forms": FORMS} for tag in ("ru", "ar", "es", "es-419", "sv-FI")}):
        yield


@pytest.mark.parametrize(
    ("locale", "language"),
    [("en-GB", "en"), ("pt-BR", "pt-BR"), ("es-419", "es-419"), ("es-ES", "es"), ("sv-SE", "sv-FI"), ("ja", "en")],
)
def test_a_discord_locale_gets_the_closest_folder(locale, language):
    assert language_of(discord.Locale(locale)) == language


@pytest.mark.parametrize(
    ("language", "forms"), [("ru", "many one few many many one many"), ("ar", "zero one two few many many other")]
)
def test_a_count_takes_the_plural_form_of_its_language(language, forms):
    t = Text(language, bundled_pack())
    assert [t("forms", count=count) for count in (0, 1, 2, 5, 11, 21, 100)] == forms.split()


def test_portuguese_does_not_call_none_one():
    t = Text("pt-BR", bundled_pack())
    assert [t("board.species", count=count) for count in range(3)] == ["0 espécies", "1 espécie", "2 espécies"]


def test_what_a_language_lacks_is_english_with_english_plurals():
    t = Text("ru", bundled_pack())
    assert t.has("run.loads") and not t.has("no.such.key")
    assert (t("run.loads", count=21), t.move("hot_paws")) == ("21 saves loaded", "Hot Paws")
    assert language_name("ru") == "ru"
    with pytest.raises(KeyError):
        t("no.such.key")


@pytest.mark.parametrize(("language", "thousand"), [("en", "1,000"), ("pt-BR", "1.000")])
def test_a_quantity_is_grouped_as_its_language_does(language, thousand):
    t = Text(language, bundled_pack())
    assert thousand in t("achievement.tier.catches", count=1000)
    assert thousand in t("shop.price", coins=1000)

from PIL import Image, ImageChops, ImageStat

from cogs.ui.pictures.portraits import look_of, portrait
from engine.content.pack.files import bundled_pack

PACK = bundled_pack()


def test_every_bundled_species_has_art():
    assert [each for each in PACK.species if each not in PACK.art] == []


def test_every_portrait_renders_is_its_own_and_has_a_radiant_colouring():
    seen = {}
    for species in PACK.art:
        usual, radiant = (portrait(look_of(PACK, species, rare), 48) for rare in (False, True))
        outline = usual.getchannel("A")
        assert 0.1 < ImageStat.Stat(outline).mean[0] / 255 < 0.9, f"{species} is empty, or has no transparency"
        assert seen.setdefault(outline.tobytes(), species) == species, f"{species} has another's silhouette"
        middle = Image.new("L", usual.size)
        middle.paste(outline.crop((12, 0, 36, 48)), (12, 0))  # clear of the sparkles
        change = ImageStat.Stat(ImageChops.difference(usual, radiant).convert("RGB"), middle).mean
        assert sum(change) > 20, f"a radiant {species} looks like any other"

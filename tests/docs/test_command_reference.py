from scripts.command_reference import PAGE, render


async def test_the_page_matches_the_command_tree():
    assert PAGE.read_text(encoding="utf-8") == await render(), "run `python -m scripts.command_reference`"

from pathlib import Path

ROOT = Path(__file__).parents[2]
MOST_WORDS = 22_000


def test_the_manual_stays_short():
    """Counted as `wc -w` does, beside the command reference."""
    pages = {*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")} - {ROOT / "docs/playing/commands.md"}
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in pages) <= MOST_WORDS

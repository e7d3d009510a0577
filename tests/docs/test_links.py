"""Whatever a page points to exists: other pages, their headings, pictures, source files and modules."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FOLDERS = "benchmarks|cli|cogs|config|docs|engine|migrations|scripts|tests|\\.ci"
SOURCE_PATH = re.compile(rf"(?<![\w./-])(?:{FOLDERS})/[\w./*-]*")
MODULE = re.compile(rf"(?:-m |`(?=benchmarks\.))((?:{FOLDERS})(?:\.[a-z_]+)+)")
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_module(name):
    path = ROOT / name.replace(".", "/")
    return path.with_suffix(".py").exists() or (path / "__main__.py").exists()


def dead_ends(page):
    for path, anchor in LINK.findall(prose(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{path}#{anchor}".rstrip("#")
    text = LINK.sub("", page.read_text(encoding="utf-8"))
    yield from (path for path in SOURCE_PATH.findall(text) if not any(ROOT.glob(path.rstrip("./"))))
    yield from (name for name in MODULE.findall(text) if not is_module(name))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_paths_resolve(page):
    assert list(dead_ends(page)) == []


def test_each_kind_of_dead_end_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A title\n[ok](#a-title) [ok](page.md) `engine/combat/` `python -m cli.main`\n"
        "[no](gone.md) [no](page.md#gone) `engine/gone.py` `python -m scripts.gone`\n"
    )
    assert list(dead_ends(page)) == ["gone.md", "page.md#gone", "engine/gone.py", "scripts.gone"]


def test_the_readme_lists_every_page():
    linked = {ROOT / path for path, _ in LINK.findall(prose(ROOT / "README.md"))}
    assert set(ROOT.glob("docs/**/*.md")) - linked == set()

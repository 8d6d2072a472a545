"""The docs link to headings that exist, name files that exist, and quote the source as it is."""

import re

import pytest

from tests.manual import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")

    assert broken == []


@each_page
def test_every_file_that_is_named_exists(page):
    pattern = r"(?<![\w/.-])(?:api|bench|domain|frontend|infra|scripts|tests)/[\w/.-]*[\w/]"
    paths = re.findall(pattern, page.read_text("utf-8"))

    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_architecture_page_quotes_real_code():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    quotes = re.findall(r"```python\n *# (\S+\.py)\n(.*?)^ *```", text, re.S | re.M)

    assert quotes
    for path, quote in quotes:
        source = re.sub(r"(?m)^ +", "", (ROOT / path).read_text("utf-8"))
        for part in re.sub(r"(?m)^ +", "", quote).split("...\n"):
            assert part in source, path

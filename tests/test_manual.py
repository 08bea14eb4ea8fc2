"""The manual's links lead somewhere, and every page can be reached from the README."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1].resolve()
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]

pytestmark = pytest.mark.needs_source


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    """Each local link, as the file that it leads to and its anchor."""
    for link in re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(page)):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    words = (re.sub(r"\]\(.*?\)|[^\w\- ]", "", heading.lower()) for heading in headings)
    return {heading.replace(" ", "-") for heading in words}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_within_two_links_of_the_readme():
    near = {target for target, _ in links(ROOT / "README.md")}
    further = {target for page in PAGES if page in near for target, _ in links(page)}
    assert [page.name for page in PAGES[1:] if page not in near | further] == []

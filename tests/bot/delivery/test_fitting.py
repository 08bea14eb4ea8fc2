"""Whatever a post holds, its parts are within Discord's limits and lose no word."""

from hypothesis import given
from hypothesis import strategies as st

from bot.delivery.fitting import fit, split, without_embed
from bot.markdown import code_block, escape
from bot.posts import Button, Post, Section

PIECES = st.sampled_from(["word", " ", "\n", "\\*", "語", "🥊", "x" * 700, "a line\n" * 200])
TEXTS = st.lists(PIECES, max_size=14).map("".join)
SECTIONS = st.lists(st.builds(Section, name=st.just("#"), text=TEXTS), max_size=30)
POSTS = st.builds(Post, content=TEXTS, text=TEXTS, sections=SECTIONS.map(tuple))


def letters(posts):
    texts = [[p.content, p.text, *(section.text for section in p.sections)] for p in posts]
    return "".join("".join(map("".join, texts)).replace("\u200b", "").split())


@given(POSTS, TEXTS)
def test_every_part_fits_and_nothing_is_lost(post, caption):
    rows = ((Button(label="Go", id="go"),),)
    parts = fit(post.but(title=caption, footer=caption, rows=rows))
    for part in parts:
        fields = [(len(section.name), len(section.text)) for section in part.sections]
        assert len(part.content) <= 2000 and len(part.title) <= 256 and len(part.text) <= 4096
        assert len(fields) <= 25 and all(0 < name <= 256 and 0 < n <= 1024 for name, n in fields)
        assert len(part.title + part.text + part.footer) + sum(map(sum, fields)) <= 6000
    assert letters(parts) == letters([post])
    assert [part.rows for part in parts] == [()] * (len(parts) - 1) + [rows]


@given(POSTS)
def test_the_plain_form_fits_too(post):
    parts = fit(without_embed(post))
    assert all(0 < len(part.content) <= 2000 and not part.sections for part in parts)
    assert letters(parts).replace("**#**", "") == letters([post])


def test_a_split_never_frees_an_escaped_character():
    for lead in ("", "x"):
        pieces = split(lead + escape("*" * 3000), 2000)
        assert all(piece.lstrip("x").replace("\\*", "") == "" for piece in pieces)


def test_a_code_block_is_closed_in_every_piece():
    pieces = split(code_block("1. punch\n" * 500), 2000)
    assert len(pieces) == 3
    assert all(piece.startswith("```") and piece.endswith("```") for piece in pieces)

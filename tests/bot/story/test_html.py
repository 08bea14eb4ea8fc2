"""Discord's markup as HTML."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.markdown import escape
from bot.story.html import to_html

SPOILER = '<span class="spoiler" tabindex="0">'


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("__under__ _it_ *it* ~~no~~", "<u>under</u> <em>it</em> <em>it</em> <s>no</s>"),
        ("**Tarro:**hello", "<strong>Tarro:</strong>hello"),
        ("彼は**「行くぞ」**と言った", "彼は<strong>「行くぞ」</strong>と言った"),
        ("***both***", "<em><strong>both</strong></em>"),
        ("__*both*__", "<u><em>both</em></u>"),
        ("*a **b** c*", "<em>a <strong>b</strong> c</em>"),
        ("**a *b***", "<strong>a <em>b</em></strong>"),
        ("2 * 3 * 4, snake_case_name, **open", "2 * 3 * 4, snake_case_name, **open"),
        (r"¯\_(ツ)_/¯ \*no\* C:\dir", r"¯\_(ツ)_/¯ *no* C:\dir"),
        ("`*a* <b>` ``a`b``", "<code>*a* &lt;b&gt;</code> <code>a`b</code>"),
        ("```py\n  **a**\n> b\n```\nc", "<pre>  **a**\n&gt; b</pre>c"),
        ("> a\n> b\nc", "<blockquote>a\nb</blockquote>c"),
        ("a\n>>> b\n\n# c", "a\n<blockquote>b\n\n<h4>c</h4></blockquote>"),
        (">no\n#no\n#### no\n-#no", "&gt;no\n#no\n#### no\n-#no"),
        ("## *a*\r\n### b\n-# c\nd", "<h5><em>a</em></h5><h6>b</h6><small>c</small>d"),
        ("**# a**", "<strong># a</strong>"),
        ("4. kick\n5. kick", "4. kick\n5. kick"),
        ("* a", '<span class="bullet" style="--depth: 1">a</span>'),
        ("||a\n> b||", f"{SPOILER}a\n<blockquote>b</blockquote></span>"),
        ("- ||a\nb|| c", f"- {SPOILER}a\nb</span> c"),
        ("> ||a\nb||", f"&gt; {SPOILER}a\nb</span>"),
        ("*a ||b* c||", f"*a {SPOILER}b* c</span>"),
        ("https://example.com/_a_/b <:fire:12>", "https://example.com/_a_/b :fire:"),
        ("[x](https://example.com)", "[x](https://example.com)"),
        ("<@12>", '<span class="mention">@someone</span>'),
        (
            "<t:86400:d>",
            '<time datetime="1970-01-02T00:00:00+00:00" data-style="d">1970-01-02</time>',
        ),
    ],
)
def test_markup_is_shown_as_discord_shows_it(written, shown):
    assert to_html(written) == shown


def test_names_are_text_and_only_the_playground_has_links():
    text = "<@1> <#2> [there](<https://discord.com/channels/9/2/3>)"
    assert "<a" not in to_html(text)
    html = to_html(text, {1: "<b>", 2: "arena"})
    assert "@&lt;b&gt;" in html and html.count('data-place="2"') == 2


PIECES = [
    "*",
    "**",
    "_",
    "__",
    "~~",
    "||",
    "`",
    "```",
    "\n",
    "> ",
    "# ",
    "- ",
    "\\",
    " ",
    "a",
    "<i>",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@given(TEXTS)
def test_tags_nest_and_escaped_text_makes_none(text):
    opened = []
    for closes, name in re.findall(r"<(/?)(\w+)", to_html(text)):
        assert name != "i"
        if closes:
            assert opened.pop() == name
        else:
            opened.append(name)
    assert not opened
    assert "<" not in str(to_html(escape(text)))


def test_deep_nesting_keeps_its_words():
    assert "word" in to_html("*" * 900 + "word" + "*" * 900)

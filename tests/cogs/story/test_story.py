"""`/match story` and `battleboard replay --html`."""

import json
import re

import pytest

from bot.cli import main
from bot.story import page as story_page
from tests.bot.playground.browser import CHROMIUM, chromium
from tests.cogs.ki.dojo import duel, play_round, say
from tests.fixtures import FIRST
from tests.moderating import confirm, order
from tests.server import privately

HOSTILE = "<script>alert(1)</script> ![x](https://example.com/x.png) <img src=//example.com>"
WRITTEN = {
    "game": "ki",
    "players": [{"name": name, "power": 1000} for name in ("<b>Pan</b>", "Uub" * 25)],
    "inputs": [
        {"seat": 0, "do": f"*Dawn.*\n\n||The twist|| <:fire:12>\n1. kick - {HOSTILE} {'w' * 300}"},
        *[{"clock": "expired"}] * 5,
    ],
}


def written(tmp_path, replay):
    (source := tmp_path / "match.json").write_text(json.dumps(replay))
    assert main(["replay", str(source), "--html", str(tmp_path / "story.html")]) == 0
    return tmp_path / "story.html"


async def story_of(server, member):
    answer = await member.slash(server.channel, "match story", match=1)
    return (await answer.response.attachments[0].read()).decode()


async def test_the_story_has_the_prose_under_its_authors_until_they_are_erased(server):
    await duel(server)
    await say(server, server.alice, "*Goku bows.*\n1. kick ((sorry I'm late))")
    await say(server, server.bob, "Vegeta **scoffs**.\n1. block\n2. kick")
    asked = await server.carol.slash(server.channel, "match story", match=1)
    assert "stays secret" in privately(asked)
    await order(server, "end", match=1, result="void")
    html = await story_of(server, server.carol)
    parts = [
        "<bdi>Goku</bdi>",
        "<em>Goku bows.</em>",
        "<bdi>Vegeta</bdi>",
        "<strong>scoffs</strong>",
    ]
    assert sorted(parts, key=html.index) == parts
    assert (
        "late" not in html.partition("<main>")[2].partition("<img")[0] and "declared void" in html
    )
    await confirm(server.alice, await server.alice.slash(server.channel, "privacy delete"))
    html = await story_of(server, server.carol)
    assert "Goku " not in html and "scoffs" in html


def gains_in(html):
    return re.sub("<[^>]*>", "", html.partition("What they gained")[2].partition("</section>")[0])


async def test_a_battle_ends_with_what_its_sheets_gained_even_after_a_correction(server):
    """A win pays 15% of the loser's stats and 2 exp, and a loss 3% and 1 exp."""
    await duel(server)
    await play_round(server, {1: "kick"})
    await order(server, "end", match=1, result="Goku")
    gains = gains_in(await story_of(server, server.carol))
    assert re.search(r"Goku: \+150 power, \+75 speed, .*\+2 exp", gains)
    assert re.search(r"Vegeta: \+30 power, \+15 speed, .*\+1 exp", gains)
    await order(server, "correct", match=1, result="Vegeta")
    gains = gains_in(await story_of(server, server.carol))
    assert "Goku: +30 power" in gains and "Vegeta: +150 power" in gains
    await order(server, "correct", match=1, result="void")
    assert not gains_in(await story_of(server, server.carol))


def test_a_replay_omits_a_post_taken_back_and_ends_with_one_picture_and_the_spoils(tmp_path):
    players = [
        {"name": "Pan", "power": 1000},
        {"name": "Uub", "power": 1000, "wounds": 990, "money": 40},
    ]
    posts = [(0, "1. kick"), *(((n % 2), f"{n}. wait\n{n + 1}. wait") for n in range(1, 5))]
    posts.append((1, "5. wait"))
    inputs = [{"seat": seat, "do": text} for seat, text in [*posts, (0, "rob")]]
    undone = [{"seat": 0, "do": "1. punch - on second thoughts"}, {"take_back": 0}]
    page = written(tmp_path, {"game": "ki", "players": players, "inputs": undone + inputs})
    html = page.read_text("utf-8")
    assert "second thoughts" not in html and "Punch" not in html
    assert len(re.findall('alt="[^"]*knocked out', html)) == 1
    assert "Pan: +150 power" in gains_in(html) and "-40 zeni" in gains_in(html)


@pytest.mark.parametrize("path", sorted(FIRST.glob("replays/*.json")), ids=lambda path: path.stem)
def test_every_game_has_a_story_with_pictures_and_its_winner(path, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.story.chapters.MOST_PICTURES", 3)
    html = written(tmp_path, json.loads(path.read_text())).read_text("utf-8")
    assert 1 <= html.count('src="data:image/webp') <= 3
    assert any(sign in html.partition('class="result"')[2] for sign in "🏆🤝")


def test_a_choice_that_was_never_revealed_is_not_told(tmp_path):
    players, inputs = [{"name": "A"}, {"name": "B"}], [{"seat": 0, "do": "heavy attack"}]
    html = written(tmp_path, {"game": "blob", "players": players, "inputs": inputs}).read_text(
        "utf-8"
    )
    assert "Unfinished" in html and "heavy" not in html.lower().partition("<img")[0]


def test_pictures_give_way_so_that_the_page_fits(tmp_path, monkeypatch):
    monkeypatch.setattr(story_page, "SIZE_LIMIT", 9000)
    path = written(tmp_path, WRITTEN)
    assert path.stat().st_size <= 9000 and "Dawn" in path.read_text("utf-8")


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_in_a_browser_it_fits_loads_nothing_and_keeps_spoilers_covered(tmp_path):
    address = written(tmp_path, WRITTEN).as_uri()
    with chromium() as browser:
        for width in (390, 1440):
            page, asked = browser.new_page(viewport={"width": width, "height": 800}), []
            page.on("request", lambda request, asked=asked: asked.append(request.url))
            page.goto(address)
            assert [url for url in asked if not url.startswith("data:")] == [address]
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate("[...document.images].map(i => i.naturalWidth)") == [720]
            assert HOSTILE in page.inner_text("article") and "<b>Pan</b>" in page.inner_text("h1")
            assert ":fire:" in page.inner_text("article")
            spoiler, colour = page.locator(".spoiler"), "each => getComputedStyle(each).color"
            assert spoiler.evaluate(colour) == "rgba(0, 0, 0, 0)"
            spoiler.click()
            assert spoiler.evaluate(colour) != "rgba(0, 0, 0, 0)"


def test_a_story_and_a_narration_say_that_a_moderator_named_the_winner(tmp_path, capsys):
    page = written(tmp_path, WRITTEN | {"inputs": [{"end": "verdict", "winners": [1]}]})
    assert "The referee ended the match, and decided it." in page.read_text()
    assert main(["replay", str(tmp_path / "match.json")]) == 0
    assert "a moderator ends the match" in capsys.readouterr().out


async def test_the_story_of_a_corrected_match_gives_the_result_that_stands(server):
    await server.duel()
    await order(server, "end", match=1, result="Alice")
    for result, heading in [("Bob", "Bob wins!"), ("void", "The match is void.")]:
        await order(server, "correct", match=1, result=result)
        words = re.sub("<[^>]+>", "", await story_of(server, server.alice))
        assert heading in words and "Alice wins" not in words

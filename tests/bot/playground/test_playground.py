import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from bot.playground.mending import PATCHES
from bot.playground.typed_commands import read_command
from tests.bot.playground.browser import CHROMIUM, playground

in_chromium = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
expect.set_options(timeout=30_000)


@in_chromium
def test_two_players_play_a_turn_and_a_short_clock_runs_out():
    with playground() as app:
        expect(app.messages).to_contain_text("Welcome to the Battleboard playground")
        expect(app.page.locator("#viewer-picker option")).to_have_count(4)
        app.slash("blob challenge")
        expect(app.messages).to_contain_text("7 days a turn")
        app.view_as("Bob")
        app.press("Accept")
        app.press("Walk Forward")
        expect(app.messages).to_contain_text("Walk Forward is in")
        app.view_as("Alice")
        expect(app.messages).not_to_contain_text("Walk Forward is in")
        app.type("/blob act grab")
        # Bob steps from G to F, into reach: 2 damage and 2 knockback.
        expect(app.messages).to_contain_text("Bob takes 2 (13 HP left) and is knocked back to H")
        assert app.pictures() == 2

        app.type("/blob dance")
        expect(app.messages).to_contain_text("I couldn't run that as it was typed")
        app.type("/blob practice clock:10s")
        expect(app.messages).to_contain_text(re.compile("runs out in [1-3] second"))
        expect(app.messages).to_contain_text("out of time")


@in_chromium
def test_a_menu_opens_in_place_under_pictures_and_forgets_its_last_choice():
    with playground(1440, 900) as app:
        app.type("/zomblobs practice army:Feral")
        app.press("Take turn")
        app.pictures()
        menu = app.messages.locator(".select-trigger").last
        menu.scroll_into_view_if_needed()
        before = menu.bounding_box()
        app.open_menu("Choose an Action")
        assert menu.bounding_box() == before
        expect(menu).to_have_attribute("aria-expanded", "true")
        app.page.keyboard.press("Escape")

        app.type("/zomblobs army name:Pack")
        app.choose("breed", "Feral")
        for _ in range(2):
            app.choose("Add", "Jackal")
        expect(app.messages).to_contain_text("Jackal 2")


@in_chromium
def test_a_policed_board_removes_an_outsiders_post_and_embeds_name_members():
    with playground(flags=["--policed"]) as app:
        app.type("1. *Pan throws a punch at Uub*")
        expect(app.messages).to_contain_text("Uub owes moves 0–2")
        app.view_as("Carol")
        app.type("I join in!")
        expect(app.messages).to_contain_text("@Carol")
        expect(app.messages).not_to_contain_text("I join in!")
        app.view_as("Moderator")
        app.type("/mod ban Carol reason: heckling")
        app.type("/mod log member:Carol")
        expect(app.messages.locator(".embed-card").last).to_contain_text("heckling")
        expect(app.messages).not_to_contain_text("<@")


@pytest.mark.parametrize("path", PATCHES)
def test_each_patch_finds_its_one_line_in_simcord(path):
    source = files("simcord.preview").joinpath("static" + path).read_text("utf-8")
    assert source.count(PATCHES[path][0]) == 1


def option(name, kind="string", choices=()):
    return {"name": name, "type": kind, "choices": choices}


CHALLENGE = {
    "path": ["blob", "challenge"],
    "options": [
        option("opponent", "user"),
        option("clock"),
        option("full_clock", "boolean"),
        option("game", choices=[{"name": "Ki Battle", "value": "ki"}]),
    ],
}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("/blob challenge", {}),
        (" /Blob  challenge @bob ", {"opponent": "7"}),
        ("/blob challenge Clock: 1h 30m opponent:Bob", {"clock": "1h 30m", "opponent": "7"}),
        ("/blob challenge Bob full_clock:No", {"opponent": "7", "full_clock": False}),
        ("/blob challenge game:ki battle", {"game": "ki"}),
        ("/blob challenger", None),
    ],
)
def test_a_command_typed_whole_is_read(text, options):
    found = read_command(text, [CHALLENGE], {"Bob": 7})
    assert found == (None if options is None else (CHALLENGE, options))

import pytest
from playwright.sync_api import expect

from tests.bot.browser import CHROMIUM, playground


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
def test_two_players_play_a_turn_in_the_browser():
    expect.set_options(timeout=30_000)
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
        app.press("Grab Attack")
        # Bob steps from G to F, into reach: 2 damage and 2 knockback.
        expect(app.messages).to_contain_text("Bob takes 2 (13 HP left) and is knocked back to H")
        assert app.pictures() == 2

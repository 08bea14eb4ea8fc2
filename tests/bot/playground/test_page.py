"""The playground in Chromium. The tests share one browser and, but for the last, one server."""

import re

import pytest
from playwright.sync_api import expect

from tests.bot.playground.browser import CHROMIUM, ROOT, Tab, chromium, playground

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")

AT_THE_END = "s => s.scrollHeight - s.scrollTop - s.clientHeight < 2"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def address():
    with playground() as served:
        yield served


@pytest.fixture
def tab(browser, address):
    """Opens tabs. A script error, or a request to anywhere else, fails the test."""
    tabs, requests = [], []

    def open_tab(viewer, width=1440, at=address):
        tabs.append(Tab(browser, at, viewer, width))
        tabs[-1].page.on("request", lambda r: r.url.startswith(at) or requests.append(r.url))
        return tabs[-1]

    yield open_tab
    for each in tabs:
        each.page.close()
    assert not requests and not [error for each in tabs for error in each.errors]


def test_two_viewers_play_a_blob_fighter_match_by_dm(tab):
    alice, bob = tab("Alice"), tab("Bob", width=390)
    alice.sees("Welcome to the Battleboard playground")
    alice.type("/blob challenge Bob clock:1h")
    bob.press("Accept")
    bob.page.get_by_role("link", name=re.compile(r"Direct messages\s*1")).click()
    alice.go("Direct messages")
    bob.sees("Now choosing")
    bob.type("block")
    bob.sees("Block is in")
    expect(alice.log).not_to_contain_text("is in")

    turn = alice.log.locator(".embed footer").last
    for _ in range(10):
        before = turn.inner_text()
        bob.type("dash forward")
        alice.type("heavy attack")
        expect(alice.log).to_contain_text(
            re.compile(f"{re.escape(before)}.*(Now choosing|🏆)", re.S)
        )
        if "🏆" in alice.log.inner_text():
            break
    alice.go("#arena")
    alice.log.get_by_role("link", name="Alice vs Bob").click()
    alice.sees("Alice wins")
    alice.page.wait_for_function("() => [...document.images].every(i => i.naturalWidth)")
    assert alice.log.locator("img").count() > 2
    assert alice.page.locator("#scroller").evaluate(AT_THE_END)
    assert bob.page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_roster_is_uploaded_and_downloaded_and_a_form_survives_a_reload(tab):
    page = tab("Moderator")
    for sample in ("moves", "characters"):
        page.type("/mod ki import reason:moving in", file=ROOT / f"docs/samples/{sample}.csv")
        asking = page.log.locator(".message", has=page.page.get_by_role("button", name="Cancel"))
        asking.locator(".row button").first.click()
        expect(asking).to_have_count(0)
    page.type("/mod ki export")
    with page.page.expect_download() as download:
        page.log.get_by_role("link", name=".csv").last.click()
    assert "Kale Thorn" in download.value.path().read_text("utf-8")
    page.go("#mod-log")
    page.sees("moving in")

    page.view_as("Carol")
    page.type("/mod log")
    expect(page.page.get_by_role("alert")).to_contain_text("Carol can't use /mod log")
    expect(page.box).to_have_value("/mod log")
    page.press("Play")
    page.press("Ki Battle")
    page.press("Practice")
    page.go("Carol vs")
    page.press("Post moves")
    page.page.get_by_label("Move 1").fill("kick")
    page.page.reload()
    expect(page.page.get_by_label("Move 1")).to_have_value("kick")
    page.submit({})
    page.press("Post")
    page.sees("Carol owes moves 2")
    page.type("@Battleboard 2. block\n3. punch")
    page.sees(re.compile("Carol posts:.*2. Block", re.S))


def test_clicks_are_answered_while_clocks_of_10_and_30_seconds_run_out(tab):
    carol = tab("Carol", width=390)
    places = carol.page.get_by_label("Place", exact=True)
    carol.type("/foes start pace:30s")
    carol.type("/blob practice clock:10s")
    places.focus()
    carol.page.keyboard.type("/hel")
    carol.page.get_by_role("option", name="/help").click()
    expect(carol.page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
    carol.box.press("Enter")
    expect(places).to_contain_text("Fighting Foes")
    blob, foes = tab("Carol"), tab("Bob")
    blob.go("Blob Fighter")
    foes.go("Fighting Foes")
    foes.sees("Fighting Foes")
    opening = foes.log.locator(".message").count()

    for _ in range(40):
        carol.choose("commands", "/blob")
        carol.sees("/blob commands")
        carol.press("All games")
        carol.sees("Pick a game")
        if (
            "out of time" in blob.log.inner_text()
            and foes.log.locator(".message").count() > opening
        ):
            break
        carol.page.wait_for_timeout(4000)
    else:
        pytest.fail("the clocks did not run out")


def test_the_view_follows_until_scrolled_and_loses_nothing_to_a_reload_or_a_drop(tab):
    bob = tab("Bob", width=390)
    sockets = []
    bob.page.route_web_socket("**/news", lambda ws: sockets.append((ws, ws.connect_to_server())))
    bob.box.fill("a draft")
    bob.page.reload()
    expect(bob.box).to_have_value("a draft")
    scroller, place = bob.page.locator("#scroller"), bob.page.locator("#place").input_value()

    def chatter(*texts):
        for text in texts:
            act = {"do": "say", "viewer": "Alice", "place": place, "text": text}
            bob.page.request.post(bob.page.url.partition("#")[0] + "act", data=act)
        bob.sees(texts[-1])

    chatter(*(f"line {number}." for number in range(130)))
    assert scroller.evaluate(AT_THE_END)
    expect(bob.log).not_to_contain_text("line 20.")
    scroller.evaluate("s => s.scrollTo(0, 0)")
    bob.sees("line 20.")
    reading = bob.log.get_by_text("line 70.")
    expect(reading).to_be_in_viewport()
    before = reading.bounding_box()
    sockets[0][0].close()
    chatter("4. kick\n5. <b>kick</b>")
    assert reading.bounding_box() == before

    bob.menu("line 129.", "Reply")
    bob.type("frist")
    bob.menu("frist", "Edit")
    bob.type("first")
    expect(bob.log.locator(".message").last).to_contain_text(re.compile("line 129.*first", re.S))
    bob.menu("first", "Delete")
    expect(bob.log.locator(".message").last).to_contain_text("4. kick")


def test_a_policed_board_takes_a_post_and_warns_an_outsider_beside_it(tab):
    with playground("--policed") as policed:
        alice = tab("Alice", at=policed)
        alice.type("1. punch")
        alice.sees("Uub owes")
        alice.page.get_by_role("button", name="Side by side").click()
        beside = alice.page.frame_locator("iframe")
        expect(beside.get_by_role("log")).to_contain_text("Uub owes")
        beside.get_by_label("Viewing as").select_option("Carol")
        beside.get_by_label("Message", exact=True).fill("I join in!")
        beside.get_by_role("button", name="Send").click()
        alice.sees("@Carol, only the fighters")
        expect(alice.log).not_to_contain_text("I join in!")
        expect(alice.page.get_by_label("Viewing as")).to_have_value("Alice")

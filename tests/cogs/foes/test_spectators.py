"""Backing, and the private pages."""

import re

import pytest

from bot.delivery.fitting import fit
from cogs.foes import messages
from data.match import Match, Terms
from rules.dice import SeededDice
from rules.foes.content import Options
from rules.foes.game import Foes
from rules.game import Player
from rules.inputs import Expiry, Join
from rules.run import Run
from tests.cogs.foes.hosting import advance, start, state_of
from tests.rules.foes.tables import CONTENT, arena, do, roll
from tests.server import buttons_of, privately, text_of

TERMS = Terms(game="foes", guild_id=1, channel_id=1)


def page(run, name, number=1):
    return messages.page(Match(1, TERMS, [], run, "", 1, 0), name, number)


async def test_backers_are_named_when_their_creature_falls_or_wins(server):
    board = await start(server, creatures=2)
    posts = len(board.history())
    table = await server.bob.click(board.last_message, label="Back a creature")
    assert "You are backing" in privately(await server.bob.select(table.response, ["#2"]))
    await server.bob.select(table.response, ["#1"])
    await server.member("*Star* @here").slash(server.channel, "foes back", creature="2")
    assert len(board.history()) == posts
    listing = privately(await server.bob.click(table.response, label="Backers"))
    assert f"Bob · **{(await state_of(server)).creature(1).name}**, standing" in listing
    await server.restart()
    while not (await server.match()).over:
        await advance(server)
    names = ["**Bob**", "**\\*Star\\* @\u200bhere**"]
    champion = (await state_of(server)).champion
    assert f"Backed by {names.pop(champion.number - 1)}." in text_of(board.last_message)
    assert f"is out, backed by {names.pop()}." in text_of(board.last_message)
    assert "Backing is closed, with 2 backers." in text_of(board.history()[posts])
    await server.assert_replays()


async def test_backing_closes_with_the_first_roll(server):
    board = await start(server, creatures=10)
    opening = board.last_message
    table = await server.bob.click(opening, label="Back a creature")
    await advance(server)
    assert "Back a creature" not in buttons_of(board.last_message)
    for answer in (
        await server.bob.select(table.response, ["#1"]),
        await server.bob.click(opening, label="Back a creature"),
        await server.alice.slash(board, "foes back", creature="1"),
    ):
        assert privately(answer) == "Backing closed with the first roll of the dice."
    assert len((await server.match()).seats) == 1


async def test_a_hundred_long_named_backers_are_all_named_within_discords_limits(server):
    board = await start(server, creatures=3)
    names = [f"{'_' * 29}{number:03}" for number in range(100)]
    for name in names:
        await server.member(name).slash(board, "foes back", creature="1")
    await server.alice.slash(board, "foes delete", creature="1")
    said = "".join(map(text_of, board.history())).replace("\\", "")
    assert all(name in said for name in names)
    assert "Roll the Dice" in buttons_of(board.last_message)


async def test_spectators_turn_their_own_pages_even_after_a_restart(server):
    board = await start(server)
    bobs = await server.bob.click(board.last_message, label="Table")
    carols = await server.carol.slash(server.channel, "foes table", page=4)
    before = len(server.counted_requests())
    assert "Page 2 of 5" in privately(await server.bob.click(bobs.response, label="Next"))
    assert len(server.counted_requests()) == before
    assert "Page 4 of 5" in privately(carols)
    await server.restart()
    last = await server.carol.click(carols.response, label="Last")
    assert "`#100`" in privately(last)
    assert not buttons_of(last.response)["Next"]
    assert "nobody yet" in privately(await server.carol.click(last.response, label="Eliminated"))


async def test_every_page_of_a_thousand_creatures_is_delivered(server, first_roll):
    first_roll(1000, 6, 6)
    board = await start(server, creatures=1000)
    await advance(server)
    await advance(server)
    for name, last in (("table", 50), ("matchups", 63), ("eliminated", 1)):
        answer = await server.bob.slash(board, f"foes {name}", page=999)
        assert f"Page {last} of {last}" in privately(answer)
        assert not answer.followups
    assert " v " in privately(await server.bob.slash(board, "foes creature", creature="1000"))


async def test_a_command_means_the_tournament_in_its_own_place(server):
    assert "No tournament is running" in privately(
        await server.bob.slash(server.channel, "foes table")
    )
    first = await start(server, creatures=4)
    await server.carol.slash(server.channel, "foes start", creatures=6)
    assert "#2 or #1" in privately(await server.bob.slash(server.channel, "foes table"))
    assert "4 standing" in privately(await server.bob.slash(first, "foes table"))
    assert "6 standing" in privately(await server.carol.slash(server.channel, "foes table"))
    assert "6 standing" in privately(await server.bob.slash(first, "foes table", match=2))


@pytest.mark.parametrize("inputs", [0, 1, 2, 3])
def test_the_pages_of_the_largest_field_fit_one_message_each_and_miss_nobody(inputs):
    longest = [kind.model_copy(update={"names": (f"{'*' * 19}x",)}) for kind in CONTENT.types]
    content = CONTENT.model_copy(update={"types": tuple(longest)})
    game = Foes(content, Options(creatures=1000), [Player(name="Host")])
    run, _ = Run.start(game, SeededDice("large"))
    for seat in range(1, 31):
        run.apply(Join(seat=seat, join=f"back #{seat}"), Player(name="*" * 80))
    for _ in range(inputs):
        run.apply(Expiry())
    texts = {}
    for name in ("table", "matchups", "eliminated", "backers"):
        pages = int(re.search(r"of (\d+)", page(run, name).footer)[1])
        posts = [page(run, name, number) for number in range(1, pages + 1)]
        assert all(len(fit(post)) == 1 for post in posts)
        texts[name] = "\n".join(post.text for post in posts)
    standing = [int(number) for number in re.findall(r"`#(\d+)`", texts["table"])]
    assert standing == [creature.number for creature in run.state.survivors]
    assert texts["eliminated"].count("\nRound ") == 1000 - len(standing)


def test_the_table_and_matchups_show_opponents_powers_and_the_three_cases_of_no_loss():
    run = arena((20, 50), (30, 60), (40, 70), (50, 80), (90, 90), (10, 30), (10, 40))
    do(run, "roll", 5, 5, *[1] * 6, 7, 1, 3, 3, 2)
    table = page(run, "table").text
    assert "witch, strength 20, health 50\n↳ strikes first against Bo · ✨ Curse" in table
    assert "**Gus** · witch, strength 10, health 40\n↳ sits out · ✨ Heal" in table
    assert "✨ **Di** draws Surge (gains 1 to 100 strength)." in page(run, "matchups").text
    do(run, "power", 56, 7)
    matchups = page(run, "matchups").text
    for line in (
        "**Gus** sits out.\n✨ **Gus** wastes Heal: it sits out.",
        "✨ **Di** uses Surge: gains 56 strength.",
        "Ada will lose no health: a power eliminated Bo.",
        "Neither will lose health: Cy hides.",
        "Flo will lose all 30 health to a strike of 93 and fall before it can reply",
    ):
        assert line in matchups
    assert "health 50\n↳ no opponent left" in page(run, "table").text
    do(run, "fight")
    assert page(run, "eliminated").text.splitlines()[2:] == [
        "Round 1 · **Bo** the witch: cursed by Ada",
        "Round 1 · **Flo** the witch: beaten by Ed",
    ]


def test_a_fallen_creatures_page_ends_with_its_downfall():
    run = arena((10, 20), (10, 20), (90, 90))
    for _ in range(2):
        roll(run, 1, 2)
        do(run, "fight")
    assert page(run, "#2").text.splitlines()[2:] == [
        "Round 1: traded blows with Ada the witch, losing 13 health.",
        "Round 2: beaten by Ada.",
    ]
    assert page(run, "#3").text.splitlines()[2:] == ["Round 1: sat out.", "Round 2: sat out."]

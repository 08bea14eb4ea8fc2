"""A name or a line of narration pings nobody, and leaves the formatting around it alone."""

import re
from random import Random

import pytest
import yaml

from rules.catalog import GAMES
from tests import playing
from tests.cogs.brawl.steps import MOTH, upload

NAME = "Z**Z||Z`Z<#1>[Z]_Z@everyone"
MARKUP = re.compile(
    r"Z\*\*Z|Z\|\|Z|Z`Z|Z<#1>|\[Z\]|\]_Z|@everyone|@here|^(> )?(#|>|-#) Y", re.MULTILINE
)
ESCAPED_TWICE = "Z\\\\"


def narration(server):
    return f"{NAME} @here {server.carol.mention} <@&{server.guild.id}> ```Z\n# Y\n> Y\n-# Y"


def assert_all_is_text(server):
    backend, seen = server.env.backend, 0
    for message in (m for channel in backend.messages.values() for m in channel.values()):
        if message.author_id != backend.bot_user.id or message.type not in (0, 19, 20):
            continue
        assert not message.mention_everyone and not message.ping_role_ids
        assert server.carol.id not in message.ping_user_ids
        marked_up = [message.content]
        for embed in message.embeds:
            marked_up += [embed.get("title"), embed.get("description")]
            marked_up += [f[key] for f in embed.get("fields", ()) for key in ("name", "value")]
            assert "Z\\" not in embed.get("footer", {}).get("text", ""), "footers show no markup"
        for text in filter(None, marked_up):
            outside_code = re.sub(r"(?s)```\n.*?\n```", "", text)
            assert not MARKUP.search(outside_code), text
            assert ESCAPED_TWICE not in text and "```Z" not in text, text
            assert server.carol.mention not in outside_code, text
            seen += "Z\\*\\*Z" in text
    assert seen


@pytest.mark.parametrize("game", GAMES)
async def test_a_name_stays_text_from_the_challenge_to_the_records(server, game):
    members, rng = [server.member(NAME), server.member(f"# Y{NAME}")], Random(2)
    match = await playing.start(server, game, *members)
    for _ in range(3 if game == "foes" else 6):
        if not match.over:
            match = await playing.play_on(server, match, rng, members)
    for command in ("match status", "match list"):
        await members[0].slash(server.channel, command)
    if game != "foes" and not match.over:
        await (await playing.ask_to_forfeit(server, match, members[1]))()
    while not (match := await server.match()).over:
        await playing.play_on(server, match, rng, members)
    for command in ("match history", "match replay", "match verify", "stats"):
        await members[0].slash(server.channel, command)
    if game != "foes":
        await members[0].slash(server.channel, "leaderboard", game=game)
    assert_all_is_text(server)


async def test_a_ki_bio_a_post_and_a_refused_post_stay_text(server):
    await server.alice.slash(server.channel, "ki create", name=NAME, bio=narration(server))
    await server.alice.slash(server.channel, "ki sheet", share=True)
    await server.alice.slash(server.channel, "ki list")
    await server.alice.slash(server.channel, "ki practice")
    board, mention = await server.board(), server.bot.user.mention
    for move in (NAME, "punch"):
        await server.alice.slash(board, "ki post", move=f"{move} - {narration(server)}")
        await server.alice.send(board, f"{mention} 1. {move} - {narration(server)}")
    assert (await server.match()).input_count
    assert_all_is_text(server)


async def test_a_brawl_profile_and_its_narration_stay_text(server):
    profile = yaml.safe_load(MOTH) | {"name": NAME, "game": NAME}
    for number, move in enumerate([*profile["attacks"], profile["grapple"], profile["dodge"]]):
        move.update(name=f"{NAME}{number}", description=narration(server))
    await upload(server, server.alice, yaml.safe_dump(profile))
    await server.alice.slash(server.channel, "brawl show", share=True)
    await server.alice.slash(server.channel, "brawl list")
    await server.alice.slash(server.channel, "brawl odds", against=NAME)
    await server.alice.slash(server.channel, "brawl practice")
    for move in (NAME + "nonsense", "attack 1", "grapple"):
        await server.alice.slash(
            server.channel, "brawl attack", move=move, narration=narration(server)
        )
    assert await server.bot.db.read.value("SELECT count(notes) FROM inputs")
    assert_all_is_text(server)


async def test_an_army_name_and_a_mistyped_order_stay_text(server):
    await server.alice.slash(server.channel, "zomblobs army", name=NAME, units="Rhino")
    await server.alice.slash(server.channel, "zomblobs army")
    await server.alice.slash(server.channel, "zomblobs practice", army=NAME, level="easy")
    await server.alice.slash(server.channel, "zomblobs act", order=NAME)
    assert_all_is_text(server)


async def test_a_mistyped_dm_stays_text(server):
    await server.duel(first=server.member(NAME))
    await server.bob.send_dm(narration(server))
    assert_all_is_text(server)

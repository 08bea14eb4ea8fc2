import pytest
from discord import app_commands

from data.lessons.scripts import lesson_for
from rules.catalog import GAMES
from tests.cogs.help.pressing import walk
from tests.server import buttons_of, components_of, text_of

_GREEN = 3


def way_on(post):
    """The coach's button or the next stage, or else a green one, or else the first."""
    buttons = [c for c in components_of(post) if c["type"] == 2 and not c.get("disabled")]
    advised = [c for c in buttons if c["custom_id"].startswith(("help.auto", "foes.stage"))]
    return (advised or [c for c in buttons if c["style"] == _GREEN] or buttons)[0]["custom_id"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_newcomer_finishes_a_match_and_gets_its_story_by_pressing(server, game):
    alice, start = server.alice, "Guided match" if lesson_for(game) else "Practice"
    started = await walk(alice, server.channel, GAMES[game].title, start)
    assert f"<#{(await server.board()).id}>" in text_of(started)
    for _ in range(100):
        if "Story" in buttons_of(post := await server.last_post()):
            break
        if "Verdict" in buttons_of(post):  # In Free-form's practice, the player judges too.
            asked = await alice.submit_modal(
                await alice.click(post, label="Verdict"), {"seats": ["0"]}
            )
            await alice.click(asked.response, label="Give the verdict")
        else:
            await alice.click(post, custom_id=way_on(post))
    assert (await server.match()).run.outcome
    (page,) = (await alice.click(post, label="Story")).response.attachments
    assert page.filename.endswith(".html")
    if game == "blob":
        assert "was a guided match" in text_of(await alice.click(post, label="Review"))


async def test_every_option_has_a_description(server):
    bare = [
        f"/{command.qualified_name} {option.name}"
        for command in server.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for option in command.parameters
        if len(option.description) < 4
    ]
    assert not bare, ", ".join(bare)

"""Steps that the tests of moderation, records and privacy share."""

from collections import Counter
from random import Random

import discord

from bot.durations import now
from data.store import servers
from rules.run import dump_state
from tests.faults import wait
from tests.playing import play_on, start
from tests.server import buttons_of


async def ask(server, act, moderator=None, /, **options):
    """Run a /mod command, with a reason."""
    options.setdefault("reason", "For a test")
    return await (moderator or server.mod).slash(server.channel, f"mod {act}", **options)


async def confirm(member, asked):
    label, _ = buttons_of(asked.response)
    return await member.click(asked.response, label=label)


async def order(server, act, moderator=None, /, **options):
    """Run a /mod command, and confirm it if it asks."""
    asked = await ask(server, act, moderator, **options)
    return (
        await confirm(moderator or server.mod, asked)
        if "Cancel" in buttons_of(asked.response)
        else asked
    )


async def offered(server, act, option, match, by=None):
    """The values that autocomplete offers."""
    member, name = by or server.mod, f"mod {act}"
    found = await member.autocomplete(server.channel, name, option, "", match=match.id)
    return [choice["value"] for choice in found]


async def logged(server):
    """This server's acts, oldest first."""
    return (await servers.acts(server.bot.db.read, server.guild.id, 0, 0, 0, 100))[::-1]


async def next_turn(server, match, members=None):
    """Play until a later turn opens. A tournament with a clock has no button for that."""
    turn, rng = match.turn, Random(1)
    if match.terms.game == "foes" and match.deadline:
        await wait(server, match.deadline - now())
    while (match := await server.match(match.id)).turn == turn:
        await play_on(server, match, rng, members)
    return match


async def under_way(server, game, **options):
    return await next_turn(server, await start(server, game, **options))


async def forfeit(server, member, match_id):
    await confirm(member, await member.slash(server.channel, "match forfeit", match=match_id))


async def win(server, winner, loser):
    """A rated match of Blob Fighter. Returns its id."""
    match_id = await server.duel(first=winner, second=loser)
    await really_play(server, match_id)
    await forfeit(server, loser, match_id)
    return match_id


async def really_play(server, match_id):
    """Enough moves for a result to count. They skip Discord, which would be slow."""
    moves, rng = Counter(), Random(1)
    with server.env._bot_scope():
        async with server.bot.referee.edit(match_id) as edit:
            match = edit.match
            while match.turn < 3 or min(moves[seat] for seat in range(len(match.seats))) < 2:
                move = match.run.computer_move(match.run.waiting[0], "random", rng)
                harmless = "no action" if match.terms.game == "blob" else move.do
                edit.move(match.seats[move.seat].user_id, harmless)
                moves[move.seat] += 1
    await wait(server, 0)


def position(match):
    return dump_state(match.game, match.state)


def elsewhere(server, user):
    """Make a user a moderator of a second server. Returns them as its member, and its channel."""
    guild = server.env.create_guild("Elsewhere")
    staff = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return guild.add_member(user, roles=[staff]), guild.create_text_channel("hall")

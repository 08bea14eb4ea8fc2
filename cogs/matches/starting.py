"""What a game's commands call to start a match."""

from collections.abc import Sequence

import discord

from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.delivery.access import home_channel_id, require_posting, require_speaking
from bot.delivery.editing import edit_message
from bot.durations import read_duration, spell
from bot.markdown import bold, escape, mention, timestamp
from bot.members.finding import shown_name
from bot.members.presence import has_left
from bot.members.visibility import Viewer
from bot.moderation.channels import check_allowed
from bot.posts import Button, Post, route_id
from bot.referee.lobby import draft
from cogs.base import guild_id_of
from cogs.matches import cards
from cogs.matches.pointers import point_to_board
from data.match import AnyMatch, Entrant, Origin, Terms
from data.store import servers
from data.store.challenges import Challenge
from rules.values import Frozen, Refused
from rules.words import listed

CLOCK_OPTION = "Time for each turn, such as 60s, 10m, 24h or 3d"

_HOSTS_ASKED = 3
"""Of challenges that fit a new one. Asking whether a host has left costs a request."""

Person = discord.User | discord.Member


def entrant(member: Person, ref: str | None = None) -> Entrant:
    return Entrant(user_id=member.id, name=shown_name(member), ref=ref)


def computer(strategy: str, ref: str | None = None, name: str = "Computer") -> Entrant:
    return Entrant(user_id=None, name=name, ref=ref, computer=strategy)


def check_place(interaction: Interaction, game: str, settings: servers.Settings) -> None:
    """Refuse unless the server's settings let the game start in this channel."""
    require_posting(interaction)
    require_speaking(interaction)
    check_allowed(interaction.client, game, settings, home_channel_id(interaction))


async def agree_terms(
    interaction: Interaction,
    game: str,
    options: Frozen,
    clock: str | None = None,
    *,
    rated: bool = True,
) -> Terms:
    """Terms for a match in this channel. Without a `clock`, the server's default applies."""
    bot, guild_id, channel = interaction.client, guild_id_of(interaction), interaction.channel
    adapter, settings = bot.referee.adapters[game], await servers.settings(bot.db.read, guild_id)
    check_place(interaction, game, settings)
    channel_id = interaction.channel_id or 0
    if isinstance(channel, discord.Thread) and bot.user and channel.owner_id == bot.user.id:
        channel_id = channel.parent_id  # This is another match's board.
    return Terms(
        game=game,
        guild_id=guild_id,
        channel_id=channel_id,
        options=options.model_dump(mode="json"),
        clock=read_duration(clock) if clock else settings.clocks.get(game, adapter.default_clock),
        rated=rated and adapter.contested,
    )


async def challenge(
    interaction: Interaction,
    terms: Terms,
    opponent: Person | None = None,
    *,
    ref: str | None = None,
    seats: tuple[int, int] = (2, 2),
) -> None:
    """Answer with a challenge, or with more than two `seats` an open lobby."""
    if opponent and opponent.id == interaction.user.id:
        raise Refused(
            f"You can't challenge yourself. For a match alone, try /{terms.game} practice."
        )
    if opponent and opponent.bot:
        raise Refused(
            f"Bots can't be challenged. To play the computer, use /{terms.game} practice."
        )
    await invite(interaction, terms, ref, [opponent.id] if opponent else [], seats)


async def invite(
    interaction: Interaction,
    terms: Terms,
    ref: str | None,
    invited: Sequence[int],
    seats: tuple[int, int],
    origin: Origin = "challenge",
    rematch_of: int | None = None,
) -> None:
    """Post a challenge, unless an open one already offers the same."""
    bot = interaction.client
    wanted = draft(terms, entrant(interaction.user, ref), invited, seats, origin, rematch_of)
    viewer, fitting = Viewer(interaction), await bot.lobby.fitting(bot.db.read, wanted)
    visible = [posted for posted in fitting if await viewer.sees_channel(posted.terms)]
    for posted in visible[:_HOSTS_ASKED]:
        if changed := await without_gone_hosts(bot, posted):
            await edit_message(bot, posted.card, changed)
    channels = {terms.channel_id, *(posted.terms.channel_id for posted in visible)}
    posted, match = await bot.lobby.pair_or_post(wanted, lambda p: p.terms.channel_id in channels)
    if posted.host_id != interaction.user.id:
        post = cards.under_way(posted, match.id) if match else challenge_post(bot, posted)
        said = f"{bold(posted.entrants[0].name)} had asked for the same, so you are in."
        if match:
            said += f" {post.content.removesuffix('.')} in <#{match.terms.channel_id}>."
        await reply(interaction, said, public=bool(match))
        await edit_message(bot, posted.card, post)
        return
    await reply(interaction, challenge_post(bot, posted).but(ping=posted.invited), public=True)
    if message_id := interaction.extras.get("message_id"):
        await bot.lobby.note_card(posted.id, interaction.channel_id or 0, message_id)


async def without_gone_hosts(bot: Battleboard, posted: Challenge) -> Post | None:
    """Take a host who has left the server out of their challenge. Returns its new card, if any."""
    card = None
    while await has_left(bot, posted.terms.guild_id, posted.host_id or 0):
        try:
            posted, closed = await bot.lobby.leave(posted.id, posted.host_id or 0)
        except Refused:  # Another click got there first.
            break
        if closed:
            return Post(content="This challenge is closed, as its host has left the server.")
        card = challenge_post(bot, posted)
    return card


async def start_now(
    interaction: Interaction,
    terms: Terms,
    others: Sequence[Entrant] = (),
    *,
    ref: str | None = None,
    origin: Origin = "practice",
    rematch_of: int | None = None,
) -> AnyMatch:
    """Start an unrated match with the member in seat 0, and tell them so."""
    entrants = [entrant(interaction.user, ref), *others]
    unrated = terms.model_copy(update={"rated": False})
    match = await interaction.client.lobby.start(unrated, entrants, origin, rematch_of)
    await point_to_board(interaction, match.id)
    return match


def challenge_post(bot: Battleboard, posted: Challenge) -> Post:
    terms, host, adapter = posted.terms, posted.entrants[0], bot.referee.adapters[posted.terms.game]
    duel = posted.most == 2
    whom = listed([mention(user_id) for user_id in posted.invited]) or "anyone"
    lines = [adapter.blurb, ""]
    if terms.clock:
        lines.append(f"**Clock:** {spell(terms.clock)} a turn")
    lines += adapter.describe(terms)
    if posted.strength:
        lines.append(f"**Challenger:** {escape(posted.strength)}")
    if not duel:
        names = listed([escape(entered.name) for entered in posted.entrants])
        span = posted.most if posted.fewest == posted.most else f"{posted.fewest} to {posted.most}"
        lines.append(f"**Players ({len(posted.entrants)} of {span}):** {names}")
    lines.append(f"This offer ends {timestamp(posted.expires_at)}.")

    def button(label: str, route: str) -> Button:
        style = "success" if route == "accept" else "primary" if route == "begin" else "secondary"
        return Button(label=label, id=route_id(f"challenge.{route}", posted.id), style=style)

    if duel:
        buttons = [button("Accept", "accept"), button("Decline", "decline")]
    else:
        buttons = [button("Join", "accept"), button("Leave", "decline"), button("Start", "begin")]
    return Post(
        content=f"{adapter.emoji} {bold(host.name)} challenges {whom} to **{adapter.game.title}**!",
        text="\n".join(lines),
        colour=adapter.colour,
        rows=((*buttons, button("Withdraw", "withdraw")),),
    )

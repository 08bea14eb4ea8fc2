"""What waits for a moderator: proposed moves, sheets, claims and a moderator's own changes."""

import base64
from contextlib import suppress

import discord

from bot.client import Interaction
from bot.durations import now
from bot.markdown import escape, mention
from bot.moderation.conflicts import has_colleague
from bot.moderation.moderators import with_reason
from bot.posts import BinaryFile, Button, Post, route_id
from cogs.base import content_here, guild_id_of
from cogs.ki.characters import cards, roster
from cogs.ki.characters.outcomes import outcome_lines
from cogs.ki.characters.portraits import with_portrait
from data.db.database import Reader, Transaction
from data.ki import history, portraits, store, undoing
from data.ki.history import Edit
from data.ki.store import CHARACTERS, Request
from data.store import servers
from data.store.outbox import About, Lane
from data.store.servers import Act
from rules.ki.characters import downtime
from rules.ki.characters.changes import applied, between, describe, gains
from rules.ki.characters.history import Cause
from rules.values import Refused
from rules.words import clip

PER_MEMBER = 5
CLAIMS_PER_MEMBER = 25
PANEL = Button(label="Ki panel", id="mod.ki_panel")


def request_from(interaction: Interaction) -> Request:
    channel = interaction.channel
    # Keep the moderators' answer off a battle's board.
    is_thread = isinstance(channel, discord.Thread)
    channel_id = getattr(channel, "parent_id", None) if is_thread else interaction.channel_id
    return Request(user_id=interaction.user.id, channel_id=channel_id or 0)


async def submit(tx: Transaction, interaction: Interaction, request: Request) -> Post:
    """Returns the answer for the member who asks."""
    bot, guild_id = interaction.client, guild_id_of(interaction)
    await bot.referee.check_ban(tx, guild_id, request.user_id)
    own = await store.requests_of(tx, guild_id, request.user_id)
    if any(request.asks_the_same_as(other) for other in own):
        raise Refused("You have asked for that already, and it waits for a moderator.")
    limit = CLAIMS_PER_MEMBER if request.character and not request.move else PER_MEMBER
    if len(own) >= limit:
        raise Refused(f"You have {limit} requests waiting, which is the limit.")
    number = await store.add_request(tx, guild_id, request)
    post = await card(tx, number, request)
    if log_id := (await servers.settings(tx, guild_id)).log_channel_id:
        bot.outbox.queue(tx, Lane("channel", log_id), post, About(members=(request.user_id,)))
    who = (
        "a second moderator, since it is for you" if request.is_a_moderators_own else "a moderator"
    )
    said = f"Request #{number} waits for {who}. The answer will be posted in this channel."
    return post.but(content=said, footer="", rows=((cards.MINE,),))


async def card(reader: Reader, number: int, request: Request) -> Post:
    """Everything that approval would let in, with the buttons that answer."""
    post = cards.request_card(number, request)
    if request.character and not request.move:
        character = await roster.load(reader, request.character)
        sheet = applied(character.body, request.change or {})
        lines = [*describe(between(character.body, sheet)), request.reason]
        if request.undoes:
            with suppress(Refused):  # Approving it then says why it can't be done.
                planned = await _plan_undo(reader, character.guild_id, request)
                verb = "Restores" if request.restores else "Undoes"
                lines = [f"{verb} a change.", clip(" ".join(outcome_lines(planned)), 700)]
        whole = cards.sheet_card(sheet, character.owner_id)
        post = with_portrait(whole, character).but(
            content="\n".join([post.content, *(escape(line) for line in lines if line)])
        )
    if request.portrait:
        image = BinaryFile(name="portrait.webp", data=base64.b64decode(request.portrait))
        post = post.but(thumbnail=None, thumbnail_file=image)
    approve = Button(label="Approve", id=route_id("mod.ki_approve", number), style="success")
    reject = Button(label="Reject", id=route_id("mod.ki_reject", number))
    return post.but(rows=((approve, reject),), footer="")


async def waiting(reader: Reader, guild_id: int, number: int) -> Request:
    request = await store.request(reader, guild_id, number)
    if request is None:
        raise Refused(f"No Ki request #{number} is waiting on this server.")
    return request


async def answer(interaction: Interaction, number: int, reason: str, *, approve: bool) -> str:
    """Returns what to tell the moderator."""
    bot, guild_id, user_id = interaction.client, guild_id_of(interaction), interaction.user.id
    asked = await waiting(bot.db.read, guild_id, number)
    if approve and asked.user_id == user_id and await has_colleague(interaction):
        raise Refused("This request is your own, so another moderator has to approve it.")
    verb, label = "approve" if approve else "reject", cards.request_label(number, asked)
    done = f"{verb.removesuffix('e')}ed"
    async with bot.db.transaction() as tx:
        await waiting(tx, guild_id, number)
        store.remove_request(tx, number)
        renames = approve and asked.character and "name" in (asked.change or {})
        before = await roster.load(tx, asked.character or 0) if renames else None
        if approve:
            await _carry_out(tx, interaction, asked, reason)
        changes = "".join(f"; {line}" for line in describe(asked.change or {}))
        await log(tx, interaction, verb, reason, label + changes, asked.user_id)
        told = f"{mention(asked.user_id)}, a moderator has {done} your request {escape(label)}"
        why = with_reason(reason)
        post = Post(content=f"{told}.{why}", ping=(asked.user_id,), rows=((cards.MINE,),))
        about = About(members=(asked.user_id,))
        bot.outbox.queue(tx, Lane("channel", asked.channel_id), post, about)
    if before and (after := await CHARACTERS.get(bot.db.read, before.id)):
        await bot.names.follow_profile("ki", before, after.body.name)
    return f"{done.capitalize()} {escape(label)}."


async def _plan_undo(reader: Reader, guild_id: int, asked: Request) -> undoing.Plan:
    entry = await roster.undoable(reader, asked.undoes or 0, restore=asked.restores)
    return await roster.plan_undo(reader, guild_id, entry, restore=asked.restores)


async def _carry_out(tx: Transaction, interaction: Interaction, asked: Request, why: str) -> None:
    guild_id = guild_id_of(interaction)
    cause = Cause("Approved", now(), "given", interaction.user.id, asked.reason or why)
    if asked.sheet:
        await roster.check_room(tx, guild_id, asked.user_id)
        new = await history.create(tx, guild_id, asked.user_id, asked.sheet, cause)
        if asked.portrait:
            portraits.save(tx, new.id, base64.b64decode(asked.portrait))
        return
    character = await roster.load(tx, asked.character or 0)
    if asked.undoes:
        planned = await _plan_undo(tx, guild_id, asked)
        made = next(each.change for each in planned.outcomes if each.before.id == character.id)
        if gains(made) != gains(asked.change or {}):
            raise Refused("That would now do something else than was asked. Reject this request.")
        await undoing.save(tx, guild_id, planned, cause)
    elif asked.move:
        taken = await store.created_moves(tx, guild_id)
        downtime.check_proposal(content_here(interaction, "ki"), asked.move, taken)
        store.add_move(tx, guild_id, asked.user_id, asked.move)
        await history.record(tx, cause, Edit(character, character.body.learning(asked.move.name)))
    elif asked.change is not None:
        if character.owner_id != asked.user_id:
            raise Refused(f"{character.body.name} has changed hands since. Reject this request.")
        character = await history.ahead(tx, character)
        await history.record(tx, cause, Edit(character, applied(character.body, asked.change)))
    elif asked.claim and (character.owner_id or character.body.npc):
        raise Refused(f"{character.body.name} has an owner by now. Reject this request.")
    else:
        await roster.hand_over(tx, character, asked.user_id, cause)


async def log(
    tx: Transaction,
    interaction: Interaction,
    act: str,
    reason: str,
    detail: str,
    member_id: int | None = None,
) -> None:
    guild_id, actor_id = guild_id_of(interaction), interaction.user.id
    entry = Act(guild_id, actor_id, f"ki {act}", reason, now(), detail[:600], member_id or None)
    await interaction.client.moderation.log(tx, entry)

"""The one way that a server's rules change: checked, previewed, confirmed and logged."""

import json
import logging
from dataclasses import replace
from functools import partial
from typing import Any

from bot import confirm
from bot.answers import update
from bot.client import Battleboard, Interaction
from bot.confirm import Confirmable, Consent, Outdated
from bot.durations import now
from bot.posts import Button, Post, route_id
from bot.workers import THE_BOT, off_loop
from cogs.base import guild_id_of
from cogs.reports import with_lines
from data.db.database import Transaction
from data.store import house_rules
from data.store.house_rules import Proposal
from data.store.servers import Act
from rules.catalog import GAMES
from rules.house_rules.differences import NONE, applied
from rules.values import Refused
from rules.words import clip, counted

log = logging.getLogger(__name__)

AFTERMATH = (
    "Matches under way keep their rules. Characters and armies keep what is removed, but can't "
    "use it unless it comes back."
)


class RuleChange(Confirmable):
    kind = "house rules"
    guild_id: int
    act: str
    reason: str
    proposal: Proposal

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, proposal, game = interaction.client, self.proposal, self.proposal.game
        if self.guild_id != interaction.guild_id:
            raise Refused("That change is for another server.")
        if not is_current(bot, self.guild_id, proposal):
            proposal = await propose(interaction, game, json.loads(proposal.change), "Not changed")
        title, misfits = GAMES[game].title, bot.content.misfits(game, self.guild_id)
        if not proposal.lines and not (misfits and self.act == "reset"):
            raise Refused(f"That changes nothing: {title} is already played that way here.")
        lines = [*proposal.lines, *(f"Dropped, as it no longer fits: {why}" for why in misfits)]
        asked = f"Make {counted(len(lines), 'change')} to **{title}** on this server?"
        lines = [*proposal.notes, *lines]
        question = with_lines(Post(content=asked, footer=AFTERMATH), lines, "changes.txt")
        async with bot.db.transaction() as tx:
            if not is_current(bot, self.guild_id, proposal):
                raise Outdated
            await consent.require(tx, question, "Apply")
            change_id = await commit(tx, interaction, proposal, self.act, self.reason)
        await update(interaction, applied_post(proposal, change_id))


async def load_house_rules(bot: Battleboard) -> None:
    """Differences are checked again only if the host's content has changed since they last were."""
    digests = {game: house_rules.digest(GAMES[game], host) for game, host in bot.content.items()}
    for rules in await house_rules.everyones(bot.db.read):
        if rules.game not in digests:
            continue
        fitting, misfits = rules.differences, list[str]()
        if rules.checked_against != digests[rules.game]:
            refit = partial(house_rules.refit, GAMES[rules.game], bot.content[rules.game], fitting)
            try:
                fitting, misfits = await off_loop(THE_BOT, refit)
            except ValueError:
                fitting, misfits = NONE, ["They can't be read."]
            if misfits:
                # The row stays as it is, so all of it returns if the host's content does.
                log.warning("Server %d has house rules that don't fit: %s", rules.guild_id, misfits)
            else:
                async with bot.db.transaction() as tx:
                    checked = replace(rules, checked_against=digests[rules.game])
                    house_rules.store(tx, checked)
        bot.content.set_differences(rules.game, rules.guild_id, fitting, misfits)


async def propose(interaction: Interaction, game: str, change: Any, source: str) -> Proposal:
    contents, guild_id = interaction.client.content, guild_id_of(interaction)
    before = contents.differences(game, guild_id)
    work = partial(house_rules.propose, GAMES[game], contents[game], before, change, source)
    proposal = await off_loop(interaction.user.id, work)
    # Made now, so that the first command after it is applied finds it ready.
    made = await off_loop(interaction.user.id, partial(applied, contents[game], proposal.after))
    old, adapter = contents.for_server(game, guild_id), interaction.client.referee.adapters[game]
    contents.keep(game, proposal.after, made)
    notes = await adapter.review_rules(guild_id, interaction.user.id, old, made)
    return proposal.model_copy(update={"notes": tuple(notes)})


async def preview(interaction: Interaction, proposal: Proposal, act: str, reason: str) -> None:
    guild_id = guild_id_of(interaction)
    change = RuleChange(guild_id=guild_id, act=act, reason=reason, proposal=proposal)
    await confirm.ask(interaction, change)


def is_current(bot: Battleboard, guild_id: int, proposal: Proposal) -> bool:
    game = proposal.game
    host = house_rules.digest(GAMES[game], bot.content[game])
    unchanged = proposal.before == bot.content.differences(game, guild_id)
    return unchanged and proposal.host_digest == host


async def commit(
    tx: Transaction, interaction: Interaction, proposal: Proposal, act: str, reason: str
) -> int:
    """Returns the change's number. The new rules hold from the moment that `tx` is committed."""
    bot, guild_id = interaction.client, guild_id_of(interaction)
    if not is_current(bot, guild_id, proposal):
        raise Refused("Another moderator has just changed the rules. Please try again.")
    summary = clip("; ".join(proposal.lines), 400) or "dropped what no longer fitted"
    change_id = await house_rules.save(tx, guild_id, proposal, summary)
    detail = f"{GAMES[proposal.game].title}, {counted(len(proposal.lines), 'change')}: {summary}"
    await bot.moderation.log(
        tx, Act(guild_id, interaction.user.id, f"rules {act}", reason, now(), detail)
    )
    tx.on_commit.append(
        partial(bot.content.set_differences, proposal.game, guild_id, proposal.after)
    )
    return change_id


def applied_post(proposal: Proposal, change_id: int) -> Post:
    undo = Button(label="Undo", id=route_id("mod.rules_undo", proposal.game, change_id))
    said = f"New matches of **{GAMES[proposal.game].title}** here have these changes."
    return with_lines(Post(content=said, rows=((undo,),)), proposal.lines, "changes.txt")

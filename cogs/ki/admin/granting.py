"""A grant to the characters of everyone who has a role, as one act that can be undone whole."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from bot.answers import update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent, Outdated
from bot.durations import now
from bot.markdown import escape
from bot.members import finding
from bot.moderation.conflicts import has_colleague
from bot.posts import Button, Post, route_id
from bot.workers import off_loop
from cogs.base import content_here, guild_id_of
from cogs.ki.admin import requests
from cogs.ki.battle.commands import server_moves
from cogs.reports import with_lines
from data.ki import history, rosters, store
from data.ki.rosters import Write
from data.profiles import UNCLAIMED
from rules.ki.characters import changes, downtime, grants
from rules.ki.characters.changes import Change
from rules.ki.characters.history import Cause
from rules.values import Refused
from rules.words import counted


async def gift_named(interaction: Interaction, what: str) -> grants.Gift:
    gifts = grants.grantable(content_here(interaction, "ki"), await server_moves(interaction))
    return downtime.look_up(what, gifts.items(), "stat, item or move")


@dataclass
class Handout:
    writes: list[Write] = field(default_factory=list)
    own: list[tuple[int, str, Change]] = field(default_factory=list)
    """The id, name and change of each character who must wait for a second moderator."""
    lines: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def hand_out(
    snapshot: str,
    owners: Collection[int],
    barred: int | None,
    gift: grants.Gift,
    amount: int,
    fighting: Collection[int],
    waiting: Mapping[int, list[Change]],
    at: float,
) -> Handout:
    """One who can't take the gift is left out, and does not stop the others."""
    planned = Handout()
    for stored in rosters.read_snapshot(snapshot, at):
        if stored.owner_id not in owners or stored.sheet.npc:
            continue
        before = changes.applied(stored.sheet, *waiting.get(stored.id, ()))
        try:
            after = gift(before, amount)
        except Refused as refusal:
            planned.left_out.append(f"Left out: {refusal}")
            continue
        if not (change := changes.between(before, after)):
            continue
        line = f"{before.name}: {'; '.join(changes.describe(change))}"
        if stored.owner_id == barred:
            planned.own.append((stored.id, before.name, change))
            line += ", once a second moderator agrees"
        else:
            waits = stored.id in fighting
            planned.writes.append(
                Write.of(replace(stored, sheet=before), stored.owner_id, after, waits=waits)
            )
            line += ", when their battle ends" * waits
        planned.lines.append(line)
    return planned


class GrantToRole(Confirmable):
    kind = "ki.grant"
    role_id: int
    """The server's own id stands for everyone, as it does in Discord."""
    what: str
    amount: int
    reason: str

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, guild_id, user_id = interaction.client, guild_id_of(interaction), interaction.user.id
        gift, read = await gift_named(interaction, self.what), bot.db.read
        whom, owners = await self._recipients(interaction)
        barred = user_id if user_id in owners and await has_colleague(interaction) else None
        version = await rosters.version(read, guild_id)
        snapshot, fighting = (
            await rosters.snapshot(read, guild_id),
            await rosters.fighting(read, guild_id),
        )
        waiting = await history.waiting(read, guild_id)
        work = partial(
            hand_out, snapshot, owners, barred, gift, self.amount, fighting, waiting, now()
        )
        planned = await off_loop(user_id, work)
        if not planned.lines:
            why = f" {planned.left_out[0]}" if planned.left_out else ""
            raise Refused(f"That would change no character of {whom}.{why}")
        given = (
            f"{self.amount:+,} {self.what} for {counted(len(planned.lines), 'character')} of {whom}"
        )
        asked = Post(content=f"Grant {escape(given)}?")
        question = with_lines(asked, [*planned.left_out, *planned.lines], "grant.txt")
        async with bot.db.transaction() as tx:
            if version != await rosters.version(tx, guild_id):
                raise Outdated
            await consent.require(tx, question, "Grant", [write.id for write in planned.writes])
            cause = Cause("Grant", now(), "given", user_id, self.reason)
            act_id, _ = await rosters.write(tx, guild_id, planned.writes, cause)
            for number, name, change in planned.own:
                asking = requests.request_from(interaction)
                asking = asking.but(character=number, name=name, change=change, reason=self.reason)
                await store.add_request(tx, guild_id, asking)
            await requests.log(tx, interaction, "grant", self.reason, given)
        said = f"Granted {escape(given)}."
        if waits := sum(write.waits for write in planned.writes):
            said += f" {counted(waits, 'sheet')} will change after a battle that is under way."
        said += " Your own wait for a second moderator." * bool(planned.own)
        undo = Button(label="Undo", id=route_id("mod.ki_ungrant", act_id))
        buttons = (*[undo] * bool(planned.writes), requests.PANEL)
        await update(interaction, Post(content=said, rows=(buttons,)))

    async def _recipients(self, interaction: Interaction) -> tuple[str, set[int]]:
        """What to call them, and their ids. Everyone includes those who have yet to claim."""
        guild = interaction.guild
        assert guild
        owners = await rosters.owners(interaction.client.db.read, guild.id)
        if self.role_id == guild.id:
            return "this server", {owner for owner in owners if owner >= UNCLAIMED}
        if (role := guild.get_role(self.role_id)) is None:
            raise Refused("That role is gone.")
        members = await finding.by_id(guild, owners)
        return f"the role {role.name}", {m.id for m in members.values() if m.get_role(role.id)}

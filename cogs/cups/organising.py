"""What a cup's organiser can do before it starts: invite, seed and start."""

import re
from dataclasses import replace

import discord
from discord import app_commands

from bot.answers import reply, update
from bot.client import Interaction
from bot.cups import entries, starting
from bot.markdown import bold, escape, mention, timestamp
from bot.members import finding
from bot.routing import command, route
from cogs.base import Cog
from cogs.cups.finding import CUP_OPTION, cups, find_cup, find_entrant
from cogs.cups.following import closed_card
from data.store import cup_guests
from data.store import cups as stored_cups
from data.store.cups import Cup
from rules.cups.draw import MOST
from rules.values import Refused
from rules.words import clip, listed

_MENTION = re.compile(r"<@!?(\d{1,19})>")
_NAMES_SHOWN = 40


def named_in(typed: str) -> list[str]:
    """The mentions and names in a list, in order. Only names need commas between them."""
    parts = re.split(r"(<@[!&]?\d+>)|[,;\n]", typed)
    found = [text for part in parts if part and (text := part.strip()) and text != "and"]
    if not 0 < len(found) <= MOST:
        raise Refused(f"Name from 1 to {MOST} members, as in @Alice @Bob or Alice, Bob.")
    return found


async def find_members(interaction: Interaction, typed: str) -> list[int]:
    assert interaction.guild
    named = named_in(typed)
    ids = {text: int(found[1]) for text in named if (found := _MENTION.fullmatch(text))}
    here = await finding.by_id(interaction.guild, ids.values())
    names = {text: text.removeprefix("@").lower() for text in named if text not in ids}
    bearers = await finding.by_name(interaction.guild, list(names.values()))
    members = [ids[t] if ids.get(t) in here else bearers.get(names.get(t, "")) for t in named]
    if None in members:
        raise Refused(
            f"“{clip(named[members.index(None)], 40)}” is not one member of this server, so "
            "nobody was invited. Pick each member from the list that @ opens."
        )
    return list(dict.fromkeys(filter(None, members)))


async def require_say(interaction: Interaction, cup: Cup) -> None:
    if cup.stage == "open" and cup.organiser_id == interaction.user.id:
        return
    if not await interaction.client.moderation.is_moderator(interaction.user, cup.guild_id):
        is_open = cup.stage == "open"
        who = "Only the cup's organiser or" if is_open else "Once a cup has started, only"
        raise Refused(f"{who} a moderator can do that.")


class OrganisingCups(Cog):
    @command("start", "Start a cup now. For its organiser and moderators")
    @app_commands.describe(cup=CUP_OPTION)
    @app_commands.autocomplete(cup=cups)
    async def start(self, interaction: Interaction, cup: str | None = None) -> None:
        await self.press_start(interaction, (await find_cup(interaction, cup, ("open",))).id)

    @route("cup.start")
    async def press_start(self, interaction: Interaction, cup_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            cup = await entries.load(tx, cup_id, interaction.guild_id)
            entries.check_open(cup)
            await require_say(interaction, cup)
            await starting.start_now(self.bot, tx, cup)
        if cup.stage == "open" and cup.check_in:
            await reply(
                interaction,
                f"The turns are short, so the entrants have to check in. {bold(cup.name)} starts "
                f"once they all have, or {timestamp(cup.check_in.until)} without the rest.",
            )
        else:
            await update(interaction, closed_card(cup))

    @command("invite", "Invite members to a cup. For its organiser and moderators")
    @app_commands.describe(
        member="Whom to invite", others="More to invite, such as @Alice @Bob", cup=CUP_OPTION
    )
    @app_commands.autocomplete(cup=cups)
    async def invite(
        self,
        interaction: Interaction,
        member: discord.Member,
        others: str | None = None,
        cup: str | None = None,
    ) -> None:
        found, user = await find_cup(interaction, cup, ("open",)), interaction.user
        entries.check_open(found)
        await require_say(interaction, found)
        if member.bot:
            raise Refused("A bot can't enter a cup, so nobody was invited.")
        more = await find_members(interaction, others) if others else []
        guests = list(dict.fromkeys([member.id, *more]))
        moderates = await self.bot.moderation.is_moderator(user, found.guild_id)
        async with self.bot.db.transaction() as tx:
            found = await entries.load(tx, found.id, found.guild_id)
            standings = await cup_guests.of_cup(tx, found.id)
            for guest in guests:
                if standings.get(guest) == "dropped" and (guest == user.id or not moderates):
                    raise Refused(
                        "One of them was dropped from this cup, and only another moderator can "
                        "invite them back. Nobody was invited."
                    )
            new = await entries.invite(self.bot, tx, found, guests, None if moderates else user.id)
        who = listed([mention(guest) for guest in new]) if len(new) <= 10 else f"{len(new)} members"
        await reply(interaction, f"You have invited {who} to {bold(found.name)}.")

    @command("seed", "Seed a cup's entrants by hand. For its organiser and moderators")
    @app_commands.describe(
        order="The best first, such as @Alice @Bob. The rest follow. Leave it out to clear it",
        cup=CUP_OPTION,
    )
    @app_commands.autocomplete(cup=cups)
    async def seed(
        self, interaction: Interaction, order: str | None = None, cup: str | None = None
    ) -> None:
        cup_id, user_id = (await find_cup(interaction, cup, ("open",))).id, interaction.user.id
        async with self.bot.db.transaction() as tx:
            found = await entries.load(tx, cup_id, interaction.guild_id)
            entries.check_open(found)
            await require_say(interaction, found)
            entrants = await stored_cups.entrants(tx, cup_id)
            if user_id != found.organiser_id and user_id in [e.user_id for e in entrants]:
                raise Refused(
                    f"You have entered {found.name}, so its organiser or another moderator has "
                    "to seed it."
                )
            seeded = [find_entrant(found, entrants, t) for t in (named_in(order) if order else ())]
            if twice := next((e for e in seeded if seeded.count(e) > 1), None):
                raise Refused(f"{twice.name} is in that order twice.")
            places = {entrant.id: place for place, entrant in enumerate(seeded)}
            if all(entrant.hand_seed == places.get(entrant.id) for entrant in entrants):
                raise Refused(f"{found.name} is seeded that way already.")
            for entrant in entrants:
                if entrant.hand_seed != (place := places.get(entrant.id)):
                    stored_cups.save_entrant(tx, replace(entrant, hand_seed=place))
            names = [f"{n}. {escape(e.name)}" for n, e in enumerate(seeded[:_NAMES_SHOWN], 1)]
            more = " and more" * (len(seeded) > _NAMES_SHOWN)
            did = f"seeded {', '.join(names)}{more}" if seeded else "cleared the seeding by hand"
            said = f"{mention(user_id)} has {did}."
            said += f" The rest follow by {found.plan.seeding}." * (0 < len(seeded) < len(entrants))
            named = (user_id, *(entrant.user_id for entrant in seeded))
            entries.announce(self.bot, tx, found, said, named)
        await reply(interaction, "Done. It is announced in the cup's channel.")

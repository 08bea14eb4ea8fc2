"""/mod ki: approvals, masters and grants. Each act is logged, with a reason if one is given."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot import confirm
from bot.answers import filled_in, reply, show_form, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.markdown import bold, escape
from bot.posts import Button, Post, route_id
from bot.routing import command, route
from cogs.base import Cog, content_here, guild_id_of, suggest
from cogs.ki.admin import granting, keeping
from cogs.ki.admin import requests as ki_requests
from cogs.ki.battle.commands import server_moves
from cogs.ki.characters import cards, roster
from cogs.ki.characters.choosing import ANYONES, Choices, all_characters, chosen, full_card
from cogs.ki.characters.forms import REASON
from cogs.moderation.choices import OPTIONAL_REASON, Reason, optional_reason
from data.ki import store
from rules.ki.characters import downtime, grants
from rules.ki.characters.sheets import Sheet
from rules.values import Refused

_LISTED = 5
_SUGGESTED = 300


class RemoveMove(Confirmable):
    kind = "ki.remove_move"
    move: str
    author_id: int | None
    reason: str

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        guild_id, author_id = guild_id_of(interaction), self.author_id
        async with interaction.client.db.transaction() as tx:
            if await store.author_of(tx, guild_id, self.move) != author_id:
                raise Refused("That move is already gone.")
            question = (
                f"Delete {bold(self.move)}? Every character forgets it. This can't be undone."
            )
            await consent.require(tx, question, "Remove")
            await store.remove_moves(tx, guild_id, [self.move])
            await ki_requests.log(tx, interaction, "remove-move", self.reason, self.move, author_id)
        await update(interaction, f"Removed {escape(self.move)}.")


def _ending(said: str) -> Post:
    return Post(content=said, rows=((ki_requests.PANEL,),))


async def _waiting(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    waiting = await store.requests(
        interaction.client.db.read, interaction.guild_id or 0, _SUGGESTED
    )
    return suggest(str(typed), {n: cards.request_label(n, r) for n, r in waiting.items()})


async def _grantable(interaction: Interaction, typed: str) -> Choices:
    names = grants.grantable(content_here(interaction, "ki"), await server_moves(interaction))
    return suggest(typed, {name: name for name in names})


async def _created(interaction: Interaction, typed: str) -> Choices:
    moves = await store.created_moves(interaction.client.db.read, interaction.guild_id or 0)
    return suggest(typed, {move.name: move.name for move in moves.values()})


class KiModeration(Cog):
    @command("requests", "See the moves, sheets and claims that wait for approval")
    @app_commands.describe(request="One to read in full")
    @app_commands.autocomplete(request=_waiting)
    async def requests(self, interaction: Interaction, request: int | None = None) -> None:
        post = await self._queue(guild_id_of(interaction), request)
        await reply(interaction, post or _ending("No Ki requests are waiting."))

    async def _queue(self, guild_id: int, number: int | None = None) -> Post | None:
        """One request in full, or else the oldest."""
        read = self.bot.db.read
        waiting = await store.requests(read, guild_id, _LISTED + 1)
        if not waiting:
            return None
        number = next(iter(waiting)) if number is None else number
        card = await ki_requests.card(
            read, number, await ki_requests.waiting(read, guild_id, number)
        )
        others = [escape(cards.request_label(n, r)) for n, r in waiting.items() if n != number]
        also = f"Next: {'; '.join(others[:_LISTED])}.\n" * bool(others)
        return card.but(content=also + card.content)

    @command("approve", "Approve a request")
    @app_commands.describe(request="Its number", reason=OPTIONAL_REASON)
    @app_commands.autocomplete(request=_waiting)
    async def approve(self, interaction: Interaction, request: int, reason: Reason = "") -> None:
        await self._answer(interaction, request, reason, approve=True)

    @command("reject", "Turn down a request")
    @app_commands.describe(request="Its number", reason="Why, for the member and the log")
    @app_commands.autocomplete(request=_waiting)
    async def reject(self, interaction: Interaction, request: int, reason: Reason = "") -> None:
        await self._answer(interaction, request, reason, approve=False)

    @route("mod.ki_approve")
    async def approve_card(self, interaction: Interaction, request: int) -> None:
        await self._answer(interaction, request, "", approve=True)

    @route("mod.ki_reject")
    async def ask_why(self, interaction: Interaction, request: int) -> None:
        form_id = route_id("mod.ki_rejected", request)
        await show_form(interaction, form_id, f"Reject request #{request}", [REASON])

    @route("mod.ki_rejected")
    async def reject_card(self, interaction: Interaction, request: int) -> None:
        reason = filled_in(interaction).get("reason", "")
        await self._answer(interaction, request, reason, approve=False)

    async def _answer(
        self, interaction: Interaction, request: int, reason: str, *, approve: bool
    ) -> None:
        said = await ki_requests.answer(
            interaction, request, optional_reason(reason), approve=approve
        )
        # From /mod ki requests, the next one takes its place. The log channel has a card for each.
        in_queue = interaction.message and interaction.message.flags.ephemeral
        post = await self._queue(guild_id_of(interaction)) if in_queue else None
        await update(
            interaction, post.but(content=f"{said}\n{post.content}") if post else _ending(said)
        )

    @command("master", "Mark a character as a master, or unmark one")
    @app_commands.describe(character=ANYONES, reason=OPTIONAL_REASON, master="False unmarks them")
    @app_commands.autocomplete(character=all_characters)
    async def master(
        self, interaction: Interaction, character: str, reason: Reason = "", master: bool = True
    ) -> None:
        await self._change(interaction, character, lambda s: s.but(master=master), "master", reason)

    @command("grant", "Give stats, money, items or a move to a character, a role or everyone")
    @app_commands.describe(
        what="A stat, money, an item, a dragonball or a move",
        character=ANYONES,
        amount="Below 0 takes away",
        role="In place of a character: all of this role's, or @everyone's",
        reason=OPTIONAL_REASON,
    )
    @app_commands.autocomplete(character=all_characters, what=_grantable)
    async def grant(
        self,
        interaction: Interaction,
        what: str,
        character: str | None = None,
        amount: int = 1,
        role: discord.Role | None = None,
        reason: Reason = "",
    ) -> None:
        gift = await granting.gift_named(interaction, what)
        if role and not character:
            why = optional_reason(reason)
            act = granting.GrantToRole(role_id=role.id, what=what, amount=amount, reason=why)
            await confirm.ask(interaction, act)
        elif character and not role:
            await self._change(interaction, character, lambda s: gift(s, amount), "grant", reason)
        else:
            raise Refused("Choose either a character or a role. The role @everyone is everyone.")

    async def _change(
        self,
        interaction: Interaction,
        character: str,
        how: Callable[[Sheet], Sheet],
        act: str,
        reason: str,
    ) -> None:
        found = await chosen(interaction, character, anyones=True)
        done = await keeping.change_sheet(interaction, found, how, act, optional_reason(reason))
        if isinstance(done, str):
            card = await full_card(interaction, await roster.load(self.bot.db.read, found.id))
            manage = Button(label="Manage", id=route_id("mod.ki_sheet", found.id))
            done = card.but(content=f"{escape(done)}.", rows=((manage, ki_requests.PANEL),))
        await reply(interaction, done)

    @command("remove-move", "Take a created move out of every later battle")
    @app_commands.describe(move="One that a player created", reason=OPTIONAL_REASON)
    @app_commands.autocomplete(move=_created)
    async def remove_move(self, interaction: Interaction, move: str, reason: Reason = "") -> None:
        read, guild_id = self.bot.db.read, guild_id_of(interaction)
        created = (await store.created_moves(read, guild_id)).values()
        shown = cards.all_moves(content_here(interaction, "ki").moves, ())
        known = {name: name for name in (*shown, *(m.name for m in created))}
        name = downtime.look_up(move, known.items(), "created move")
        author_id = await store.author_of(read, guild_id, name)
        if author_id is None:
            raise Refused(f"No player created {name}. Remove it with /mod ki moves.")
        act = RemoveMove(move=name, author_id=author_id, reason=optional_reason(reason))
        await confirm.ask(interaction, act)

    @route("mod.remove_move")
    async def ask_again(self, interaction: Interaction, draft_id: int) -> None:
        """Version 0.2.0 posted this button."""
        await confirm.ask_again(interaction, draft_id, RemoveMove)

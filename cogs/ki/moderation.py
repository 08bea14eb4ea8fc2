"""/mod ki: approvals, masters and grants. Each act is logged with its reason."""

from discord import app_commands

from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import now
from bot.markdown import bold, escape, mention
from bot.posts import Post, route_id
from bot.routing import command, route
from cogs.base import Cog, confirmation, content_here, guild_id_of, suggest
from cogs.ki import cards, roster
from cogs.ki.choosing import Choices, all_characters, chosen
from cogs.ki.commands import server_moves
from cogs.moderation.choices import Reason, read_reason
from data import drafts
from data.database import Transaction
from data.ki import store
from data.ki.store import CHARACTERS, Request
from data.outbox import Lane
from data.servers import Act
from rules.ki import downtime, grants
from rules.values import Frozen, Refused


class MoveRemoval(Frozen):
    move: str
    author_id: int | None
    reason: str


async def _waiting(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    waiting = await store.requests(interaction.client.db.read, interaction.guild_id or 0)
    return suggest(str(typed), {n: cards.request_label(n, r) for n, r in waiting.items()})


async def _grantable(interaction: Interaction, typed: str) -> Choices:
    names = grants.grantable(content_here(interaction, "ki"), await server_moves(interaction))
    return suggest(typed, {name: name for name in names})


async def _created(interaction: Interaction, typed: str) -> Choices:
    moves = await store.created_moves(interaction.client.db.read, interaction.guild_id or 0)
    return suggest(typed, {move.name: move.name for move in moves.values()})


class KiModeration(Cog):
    @command("requests", "See the proposed moves and imports that are waiting")
    @app_commands.describe(request="One to read in full")
    @app_commands.autocomplete(request=_waiting)
    async def requests(self, interaction: Interaction, request: int | None = None) -> None:
        waiting = await store.requests(self.bot.db.read, guild_id_of(interaction))
        if not waiting:
            raise Refused("No Ki requests are waiting.")
        number = next(iter(waiting)) if request is None else request
        card = cards.request_card(number, _among(waiting, number))
        others = [escape(cards.request_label(n, r)) for n, r in waiting.items() if n != number]
        also = f"Also waiting: {'; '.join(others[:25])}.\n" * bool(others)
        await reply(interaction, card.but(content=also + card.content))

    @command("approve", "Approve a proposed move or an import")
    @app_commands.autocomplete(request=_waiting)
    async def approve(self, interaction: Interaction, request: int, reason: Reason) -> None:
        guild_id = guild_id_of(interaction)
        async with self.bot.db.transaction() as tx:
            asked = await self._answer(tx, interaction, request, "approve", reason)
            if asked.sheet:
                await CHARACTERS.add(tx, guild_id, asked.user_id, asked.sheet)
            elif asked.move and asked.character:
                taken = await store.created_moves(tx, guild_id)
                downtime.check_proposal(content_here(interaction, "ki"), asked.move, taken)
                await store.add_move(tx, guild_id, asked.user_id, asked.move)
                sheet = (await roster.load(tx, asked.character)).body
                await CHARACTERS.save(tx, asked.character, sheet.learning(asked.move.name))
        await reply(interaction, f"Approved {escape(cards.request_label(request, asked))}.")

    @command("reject", "Turn down a proposed move or an import")
    @app_commands.autocomplete(request=_waiting)
    async def reject(self, interaction: Interaction, request: int, reason: Reason) -> None:
        async with self.bot.db.transaction() as tx:
            asked = await self._answer(tx, interaction, request, "reject", reason)
        await reply(interaction, f"Rejected {escape(cards.request_label(request, asked))}.")

    async def _answer(
        self, tx: Transaction, interaction: Interaction, number: int, verb: str, reason: str
    ) -> Request:
        asked = _among(await store.requests(tx, guild_id_of(interaction)), number)
        label = cards.request_label(number, asked)
        await store.remove_request(tx, number)
        await self._log(tx, interaction, verb, reason, label, asked.user_id)
        told = (
            f"{mention(asked.user_id)}, a moderator has {verb.removesuffix('e')}ed your request "
            f"{escape(label)}: {escape(read_reason(reason))}"
        )
        post = Post(content=told, ping=(asked.user_id,))
        await self.bot.outbox.queue(tx, Lane("channel", asked.channel_id), post)
        return asked

    @command("master", "Mark a character as a master, or unmark one")
    @app_commands.autocomplete(character=all_characters)
    async def master(
        self, interaction: Interaction, character: str, reason: Reason, master: bool = True
    ) -> None:
        found = await chosen(interaction, character, anyones=True)
        detail = f"{found.body.name} is {'now' if master else 'no longer'} a master"
        async with self.bot.db.transaction() as tx:
            sheet = (await roster.load(tx, found.id)).body
            await CHARACTERS.save(tx, found.id, sheet.but(master=master))
            await self._log(tx, interaction, "master", reason, detail, found.owner_id)
        await reply(interaction, f"{escape(detail)}.")

    @command("grant", "Give a character stats, money, items, dragonballs or a move")
    @app_commands.describe(amount="Below 0 takes away")
    @app_commands.autocomplete(character=all_characters, what=_grantable)
    async def grant(
        self, interaction: Interaction, character: str, what: str, reason: Reason, amount: int = 1
    ) -> None:
        found = await chosen(interaction, character, anyones=True)
        gifts = grants.grantable(content_here(interaction, "ki"), await server_moves(interaction))
        name, gift = downtime.look_up(
            what, ((n, (n, g)) for n, g in gifts.items()), "stat, item or move"
        )
        async with self.bot.db.transaction() as tx:
            sheet = gift((await roster.load_idle(tx, found.id)).body, amount)
            await CHARACTERS.save(tx, found.id, sheet)
            detail = f"{sheet.name}: {amount:+,} {name}"
            await self._log(tx, interaction, "grant", reason, detail, found.owner_id)
        card = cards.sheet_card(sheet, found.owner_id)
        await reply(interaction, card.but(content=f"{escape(detail)}."))

    @command("remove-move", "Take a created move out of every later battle")
    @app_commands.autocomplete(move=_created)
    async def remove_move(self, interaction: Interaction, move: str, reason: Reason) -> None:
        guild_id = guild_id_of(interaction)
        async with self.bot.db.transaction() as tx:
            created = (await store.created_moves(tx, guild_id)).values()
            name = downtime.look_up(move, ((m.name, m) for m in created), "created move").name
            author_id = await store.author_of(tx, guild_id, name)
            asked = MoveRemoval(move=name, author_id=author_id, reason=read_reason(reason))
            draft_id = await drafts.save(tx, interaction.user.id, asked, now())
        question = f"Delete {bold(name)}? Every character forgets it. This can't be undone."
        confirm_id = route_id("mod.remove_move", draft_id)
        await reply(interaction, confirmation(question, "Remove", confirm_id))

    @route("mod.remove_move")
    async def confirm_remove_move(self, interaction: Interaction, draft_id: int) -> None:
        guild_id = guild_id_of(interaction)
        async with self.bot.db.transaction() as tx:
            asked = await drafts.take(tx, draft_id, interaction.user.id, MoveRemoval)
            if await store.author_of(tx, guild_id, asked.move) != asked.author_id:
                raise Refused("That move is already gone.")
            await store.remove_move(tx, guild_id, asked.move)
            await self._log(
                tx, interaction, "remove-move", asked.reason, asked.move, asked.author_id
            )
        await update(interaction, f"Removed {escape(asked.move)}.")

    async def _log(
        self,
        tx: Transaction,
        interaction: Interaction,
        act: str,
        reason: str,
        detail: str,
        member_id: int | None,
    ) -> None:
        guild_id, actor_id = guild_id_of(interaction), interaction.user.id
        entry = Act(guild_id, actor_id, f"ki {act}", read_reason(reason), now(), detail, member_id)
        await self.bot.moderation.log(tx, entry)


def _among(waiting: dict[int, Request], number: int) -> Request:
    if number not in waiting:
        raise Refused(f"No Ki request #{number} is waiting on this server.")
    return waiting[number]

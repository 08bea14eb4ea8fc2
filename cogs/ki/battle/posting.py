"""Posting by form and by /ki post."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from discord import app_commands
from pydantic import ValidationError

from bot import confirm
from bot.answers import filled_in, reply, show_form, update
from bot.client import Interaction
from bot.members.timeouts import check_may_write
from bot.posts import Post, route_id
from bot.referee.edit import check_open, seat_of
from bot.routing import command, route
from bot.typed.questions import Source
from bot.typed.read_backs import POST_ROUTE, Reading
from bot.typed.responding import respond
from bot.typed.text import intent_of
from cogs.base import Cog, suggest
from cogs.ki.battle import drafting
from cogs.ki.battle.drafting import PostDraft
from cogs.ki.battle.entering import KiMatch
from cogs.ki.battle.victors import Decide, worded
from cogs.ki.saga import voicing
from cogs.matches.finding import MATCH_OPTION, find_match, open_matches
from data.store import drafts
from rules.game import PLAIN
from rules.inputs import Move
from rules.intent import ReadBack, Typed, Unclear
from rules.ki.combat import aftermath
from rules.ki.combat.legality import NextMove
from rules.ki.narrator import Narrator
from rules.ki.state import WAIT
from rules.ki.text import parse
from rules.ki.text.exact import read_exact
from rules.ki.text.guess import guess
from rules.ki.text.meaning import action_of
from rules.ki.text.phrase import canonical
from rules.values import Refused

Choices = list[app_commands.Choice[str]]


def _option_numbers(numbers: range) -> dict[str, int]:
    """Which move each option of /ki post stands for."""
    fighting = [number for number in numbers if number]
    return dict(zip(("move", "then"), fighting, strict=False)) | (
        {"move0": 0} if 0 in numbers else {}
    )


def _legal(option: str) -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    async def suggester(interaction: Interaction, typed: str) -> Choices:
        try:
            match = await find_match(interaction, interaction.namespace.match, "ki")
            seat = seat_of(match, interaction.user.id)
            return suggest(typed, _open_to(match, seat, option, interaction.namespace))
        except Refused:
            return []

    return suggester


def _open_to(match: KiMatch, seat: int, option: str, given: Any) -> dict[str, str]:
    """What is legal in one option, after the options before it. Labels are posts too."""
    table, state = match.game.setup, match.state
    if seat in aftermath.victors(state):
        choices = aftermath.choices(table, state, seat)
        return {parse.canonical_choice(choice): worded(match, choice) for choice in choices}
    numbers = _option_numbers(match.game.owed_by(state, seat))
    if option not in numbers:
        return {}
    turn = NextMove(table, state, seat)
    for earlier in sorted(numbers, key=numbers.__getitem__):
        if earlier == option:
            break
        turn = turn.then(guess(turn, getattr(given, earlier) or "") or WAIT)
    labels = {action: Narrator(table, PLAIN).action(action) for action in turn.choices()}
    return {
        label if _reads_as(turn, label) == action else canonical(action): label
        for action, label in labels.items()
    }


def _reads_as(turn: NextMove, label: str) -> object:
    """Two fighters can share a name, and a long one does not fit a choice."""
    exact = read_exact(turn, label) if len(label) <= 100 else None
    with suppress(Refused):
        return exact and exact.end == len(label) and action_of(turn, exact.said)
    return None


class KiPosting(Cog):
    @command("post", "Post your moves, after a private preview")
    @app_commands.describe(
        move="The first move you owe, not counting move 0. Or a whole post: 2. kick 3. block",
        then="The second move you owe",
        move0="Before the round: charge a blast, or use free moves",
        match=MATCH_OPTION,
    )
    @app_commands.autocomplete(move=_legal("move"), then=_legal("then"), move0=_legal("move0"))
    @app_commands.autocomplete(match=open_matches("ki"))
    async def post(
        self,
        interaction: Interaction,
        move: app_commands.Range[str, 1, drafting.FIELD_LIMIT],
        then: app_commands.Range[str, 1, drafting.FIELD_LIMIT] | None = None,
        move0: app_commands.Range[str, 1, drafting.FIELD_LIMIT] | None = None,
        match: int | None = None,
    ) -> None:
        found: KiMatch = await find_match(interaction, match, "ki")
        seat = seat_of(found, interaction.user.id)
        given = {"move0": move0, "move": move, "then": then}
        try:
            check_open(found)
            if found.state.ending:
                text = "\n".join(filter(None, [move, then, move0]))
                await confirm.ask(
                    interaction, Decide(match_id=found.id, turn=found.turn, text=text)
                )
                return
            if parse.offers_draw(move):
                found.game.parse(found.state, seat, move)  # It refuses, and says how to offer one.
            owed = found.game.owed_by(found.state, seat)
            numbers = _option_numbers(owed)
            if spare := [name for name, text in given.items() if text and name not in numbers]:
                raise Refused(f"You owe {parse.span(owed)}, so leave out “{spare[0]}”.")
        except Refused as refusal:
            text = "\n".join(filter(None, given.values()))
            await reply(interaction, drafting.returned(refusal, text, None))
            return
        text = drafting.assembled({numbers[name]: text for name, text in given.items() if text})
        if parse.says_wait(move) and not (then or move0):
            text = move  # As on the board, it stands for the whole post.
        if voicing.names_its_npcs(found, interaction.user.id, move):
            text = "\n".join(filter(None, [move, then, move0]))
        await reply(interaction, await self._tried(interaction, found, found.turn, text))

    @route("ki.form")
    async def form(self, interaction: Interaction, match_id: int, turn: int) -> None:
        await self._show_form(interaction, PostDraft(match_id=match_id, turn=turn, text=""))

    @route("ki.edit")
    async def edit(self, interaction: Interaction, draft_id: int) -> None:
        try:
            draft = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, PostDraft)
        except Refused:
            raise Refused("That draft is someone else's, or has been posted already.") from None
        await self._show_form(interaction, draft)

    @route("ki.rewrite")
    async def rewrite(self, interaction: Interaction, draft_id: int) -> None:
        shown = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, Reading)
        draft = PostDraft(match_id=shown.match_id, turn=shown.turn, text=shown.source.typed.text)
        await self._show_form(interaction, draft)

    async def _show_form(self, interaction: Interaction, draft: PostDraft) -> None:
        match = await self.bot.referee.load(draft.match_id)
        seat = seat_of(match, interaction.user.id)
        check_open(match, draft.turn)
        form_id = route_id("ki.write", match.id, draft.turn)
        fields = voicing.blanks(match, interaction.user.id, draft.text)
        fields = fields or drafting.blanks(match, seat, draft.text)
        await show_form(interaction, form_id, f"Round {match.state.round}: your moves", fields)

    @route("ki.write")
    async def write(self, interaction: Interaction, match_id: int, turn: int) -> None:
        form = filled_in(interaction)
        if (text := voicing.assembled(form)) is None:
            text = drafting.assembled({int(number): text for number, text in form.items()})
        answer = await self._tried(interaction, await self.bot.referee.load(match_id), turn, text)
        from_preview = interaction.message and interaction.message.flags.ephemeral
        await (update if from_preview else reply)(interaction, answer)

    async def _tried(self, interaction: Interaction, match: KiMatch, turn: int, text: str) -> Post:
        """The preview, from the same reader as a message on the board, or the text given back."""
        bot, user_id = self.bot, interaction.user.id
        source = Source(typed=Typed(text, "dm", preview=True), on_board=False)
        try:
            check_open(match, turn)
            intent = await intent_of(match, seat_of(match, user_id), source.typed)
            if not isinstance(intent, ReadBack | Unclear):
                raise Refused("You have no post to make now.")
        except Refused as refusal:
            draft = PostDraft(match_id=match.id, turn=turn, text=text)
            draft_id = await drafting.keep(bot, user_id, draft) if turn == match.turn else None
            return drafting.returned(refusal, text, draft_id)
        shown = await respond(bot.db, bot.referee, match, user_id, source, intent)
        assert shown
        return shown

    @route("ki.send")
    async def send(self, interaction: Interaction, draft_id: int) -> None:
        """A preview's Post button. One that 0.2.0 showed holds the post's text, not a reading."""
        user_id = interaction.user.id
        try:
            draft = await drafts.load(self.bot.db.read, draft_id, user_id, PostDraft)
        except ValidationError:
            post_reading, _ = self.bot.router.routes[POST_ROUTE]
            await post_reading(interaction, draft_id)
            return
        guild_id = draft.guild_id or (await self.bot.referee.load(draft.match_id)).terms.guild_id
        silenced = None
        try:
            await check_may_write(interaction, guild_id)
        except Refused as refusal:
            silenced = refusal
        async with self.bot.referee.edit(draft.match_id) as edit:
            played = edit.move(user_id, draft.text, draft.turn).input
            if silenced and isinstance(played, Move) and played.notes:
                raise silenced
            edit.jobs.append(
                partial(drafts.take, draft_id=draft_id, user_id=user_id, model=PostDraft)
            )
        await update(interaction, "✅ Posted.")

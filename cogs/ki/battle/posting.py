"""Posting by form and by /ki post, and the victor's buttons."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from discord import app_commands

from bot.answers import filled_in, picked, reply, show_form, update
from bot.client import Interaction
from bot.markdown import bold, escape
from bot.members.timeouts import check_may_write
from bot.posts import Menu, Option, Post, route_id
from bot.referee.edit import check_open, seat_of
from bot.routing import command, route
from cogs.base import Cog, confirmation, suggest
from cogs.ki.battle import drafting
from cogs.ki.battle.drafting import PostDraft
from cogs.ki.battle.entering import KiMatch
from cogs.matches.finding import MATCH_OPTION, find_match, open_matches
from data.store import drafts
from rules.game import PLAIN
from rules.inputs import Move
from rules.ki.combat import aftermath
from rules.ki.combat.legality import NextMove
from rules.ki.narrator import Narrator
from rules.ki.state import WAIT, Choice
from rules.ki.text import parse
from rules.ki.text.phrase import canonical, read_move
from rules.values import Refused
from rules.words import clip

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
        return {parse.canonical_choice(choice): _worded(match, choice) for choice in choices}
    numbers = _option_numbers(match.game.owed_by(state, seat))
    if option not in numbers:
        return {}
    turn = NextMove(table, state, seat)
    for earlier in sorted(numbers, key=numbers.__getitem__):
        if earlier == option:
            break
        action = WAIT
        with suppress(Refused):
            action, _ = read_move(turn, getattr(given, earlier) or "")
        turn = turn.then(action)
    labels = {action: Narrator(table, PLAIN).action(action) for action in turn.choices()}
    return {
        label if _reads_as(turn, label) == action else canonical(action): label
        for action, label in labels.items()
    }


def _reads_as(turn: NextMove, label: str) -> object:
    """Two fighters can share a name, and a long one does not fit a choice."""
    with suppress(Refused):
        return read_move(turn, label)[0] if len(label) <= 100 else None
    return None


def _worded(match: KiMatch, choice: Choice) -> str:
    return Narrator(match.game.setup, PLAIN).offer(choice) + " (money)" * (choice.kind == "rob")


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
            if found.state.ending or parse.offers_draw(move):
                await reply(interaction, self._asking(found, seat, move))
                return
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
            text = move  # As on the board, it fills the whole post.
        await reply(interaction, await self._tried(interaction, found, found.turn, text))

    def _asking(self, match: KiMatch, seat: int, text: str) -> Post:
        """Confirm an input that is not a list of moves, by trying it on a copy."""
        turn = match.turn
        applied = match.run.apply(Move(seat=seat, do=text))
        assert isinstance(applied.input, Move)
        told = escape(" ".join(applied.narrate(match.game)))
        confirm_id = route_id("ki.say", match.id, turn, applied.input.do)
        return confirmation(f"Not posted yet: {told}", "Post", confirm_id)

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

    async def _show_form(self, interaction: Interaction, draft: PostDraft) -> None:
        match = await self.bot.referee.load(draft.match_id)
        seat = seat_of(match, interaction.user.id)
        check_open(match, draft.turn)
        form_id = route_id("ki.write", match.id, draft.turn)
        fields = drafting.blanks(match, seat, draft.text)
        await show_form(interaction, form_id, f"Round {match.state.round}: your moves", fields)

    @route("ki.write")
    async def write(self, interaction: Interaction, match_id: int, turn: int) -> None:
        text = drafting.assembled({int(n): text for n, text in filled_in(interaction).items()})
        answer = await self._tried(interaction, await self.bot.referee.load(match_id), turn, text)
        from_preview = interaction.message and interaction.message.flags.ephemeral
        await (update if from_preview else reply)(interaction, answer)

    async def _tried(self, interaction: Interaction, match: KiMatch, turn: int, text: str) -> Post:
        user_id = interaction.user.id
        draft = PostDraft(match_id=match.id, turn=turn, text=text, guild_id=match.terms.guild_id)
        draft_id = await drafting.keep(self.bot, user_id, draft)
        try:
            check_open(match, turn)
            return drafting.preview(match, seat_of(match, user_id), text, draft_id)
        except Refused as refusal:
            return drafting.returned(refusal, text, draft_id if turn == match.turn else None)

    @route("ki.send")
    async def send(self, interaction: Interaction, draft_id: int) -> None:
        user_id = interaction.user.id
        draft = await drafts.load(self.bot.db.read, draft_id, user_id, PostDraft)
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

    @route("ki.say")
    async def say(self, interaction: Interaction, match_id: int, turn: int, do: str) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            edit.move(interaction.user.id, do, turn)
        await update(interaction, "✅ Posted.")

    @route("ki.kill")
    async def kill(self, interaction: Interaction, match_id: int, turn: int, loser: int) -> None:
        match = await self.bot.referee.load(match_id)
        do = parse.canonical_choice(Choice("kill", loser))
        seat = seat_of(match, interaction.user.id)
        check_open(match, turn)
        match.game.parse(match.state, seat, do)
        question = f"Kill {bold(match.game.setup.name(loser))}? You get no spoils, and it is final."
        await reply(
            interaction, confirmation(question, "Kill", route_id("ki.say", match_id, turn, do))
        )

    @route("ki.spare")
    async def spare(self, interaction: Interaction, match_id: int, turn: int, loser: int) -> None:
        """Spare the loser if nobody has yet, and offer the spoils."""
        user_id = interaction.user.id
        async with self.bot.referee.edit(match_id) as edit:
            match: KiMatch = edit.match
            seat = seat_of(match, user_id)
            check_open(match, turn)
            nothing = Choice("nothing", loser)
            match.game.parse(match.state, seat, parse.canonical_choice(nothing))
            if not match.state.fighters[loser].fate:
                edit.move(user_id, parse.canonical_choice(Choice("spare", loser)))
        if loser not in aftermath.at_mercy(match.state):
            await reply(interaction, "Spared. They have nothing that you could take.")
            return
        options = [
            Option(label=clip(_worded(match, choice), 100), value=parse.canonical_choice(choice))
            for choice in (nothing, *aftermath.spoils(match.game.setup, match.state, seat, loser))
        ]
        menus = tuple(
            Menu(
                id=route_id("ki.claim", match_id, match.turn, start),
                placeholder="Choose one of the spoils",
                options=tuple(options[start : start + 25]),
            )
            for start in range(0, min(len(options), 125), 25)
        )
        await reply(
            interaction, Post(content="Spared. The first victor to choose has it.", rows=menus)
        )

    @route("ki.claim")
    async def claim(self, interaction: Interaction, match_id: int, turn: int, _menu: int) -> None:
        await self.say(interaction, match_id, turn, picked(interaction)[0])

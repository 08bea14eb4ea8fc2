"""Taking a turn: by button, by the narration form, or with /brawl attack."""

from collections.abc import Iterator
from contextlib import contextmanager

from discord import app_commands

from bot.answers import TextField, filled_in, reply, show_form, update
from bot.client import Interaction
from bot.markdown import bold, mention
from bot.members.timeouts import check_may_write
from bot.posts import Menu, Option, route_id
from bot.referee.edit import check_open, seat_of
from bot.routing import command, route
from cogs.base import Cog, suggest
from cogs.brawl.messages import BrawlMatch, move_label, target_label, which_target
from cogs.brawl.roster import Choices
from cogs.matches.finding import MATCH_OPTION, find_match, open_matches
from rules.brawl.events import Rolled
from rules.brawl.parse import (
    NARRATION_LIMIT,
    Choice,
    canonical,
    find_move,
    find_target,
    narration_notes,
)
from rules.brawl.profile import DODGE, SLOTS
from rules.run import AppliedInput
from rules.values import Refused
from rules.words import clip, fold


async def _own_seat(interaction: Interaction) -> tuple[BrawlMatch, int] | None:
    try:
        match = await find_match(interaction, interaction.namespace.match or None, "brawl")
        return match, seat_of(match, interaction.user.id)
    except Refused:
        return None


async def _moves(interaction: Interaction, typed: str) -> Choices:
    labels = {slot: slot for slot in SLOTS[:DODGE]}
    if found := await _own_seat(interaction):
        match, seat = found
        labels = {SLOTS[n]: move_label(match.game.players[seat], n) for n in range(DODGE)}
    return suggest(typed, labels)


async def _targets(interaction: Interaction, typed: str) -> Choices:
    if not (found := await _own_seat(interaction)):
        return []
    match, seat = found
    return suggest(
        typed, {f"seat {n}": target_label(match, n) for n in match.state.opponents(seat)}
    )


def _order(match: BrawlMatch, seat: int, move: str, target: str) -> str:
    """The command's two options as one input. Without a target, `move` may hold it all."""
    fighter = match.game.players[seat]
    # Phones sometimes submit a choice's label in place of its value.
    for slot in range(DODGE):
        if move in (SLOTS[slot], clip(move_label(fighter, slot), 100)):
            return Choice(slot, _target_seat(match, seat, target)).do
    if not target:
        return move
    return Choice(find_move(fighter, move), _target_seat(match, seat, target)).do


def _target_seat(match: BrawlMatch, seat: int, typed: str) -> int:
    """A fighter, or else the member who plays them."""
    try:
        return find_target(match.game.players, match.state, seat, typed)
    except Refused:
        for other, entrant in enumerate(match.seats):
            called = (mention(entrant.user_id or 0), target_label(match, other))
            same_name = fold(typed) and fold(typed) == fold(entrant.name)
            if same_name or typed.strip().replace("<@!", "<@") in called:
                return other
        raise


@contextmanager
def _handing_back(narration: str) -> Iterator[None]:
    """Discord forgets what was typed, so a refusal quotes it."""
    try:
        yield
    except Refused as refusal:
        meant = f" Did you mean {refusal.suggestions[0]}?" if len(refusal.suggestions) == 1 else ""
        kept = f"\nYour narration was: {clip(narration, NARRATION_LIMIT)}" if narration else ""
        raise Refused(f"{refusal}{meant}{kept}") from None


class BrawlTurns(Cog):
    @command("attack", "Take your turn, with a line of narration if you like")
    @app_commands.describe(
        move="One of your two attacks, or your grapple",
        target="Needed only when you have more than one opponent",
        narration="What your character says or does",
        match=MATCH_OPTION,
    )
    @app_commands.autocomplete(move=_moves, target=_targets)
    @app_commands.autocomplete(match=open_matches("brawl"))
    async def attack(
        self,
        interaction: Interaction,
        move: str,
        target: str = "",
        narration: app_commands.Range[str, 0, NARRATION_LIMIT] = "",
        match: int | None = None,
    ) -> None:
        with _handing_back(narration):
            found: BrawlMatch = await find_match(interaction, match, "brawl")
            seat = _to_move(found, interaction.user.id, None)
            text = _order(found, seat, move, target)
            receipt = await self._play(interaction, found.id, found.turn, text, narration)
        await reply(interaction, receipt)

    @route("brawl.move")
    async def move(self, interaction: Interaction, match_id: int, turn: int, slot: int) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            match: BrawlMatch = edit.match
            seat = _to_move(match, interaction.user.id, turn)
            target, *others = match.state.opponents(seat)
            applied = None if others else edit.move(interaction.user.id, Choice(slot, target).do)
        answer = (
            _receipt(interaction, match, applied) if applied else which_target(match, seat, slot)
        )
        await reply(interaction, answer)

    @route("brawl.aim")
    async def aim(
        self, interaction: Interaction, match_id: int, turn: int, slot: int, target: int
    ) -> None:
        do = Choice(slot, target).do
        await update(interaction, await self._play(interaction, match_id, turn, do))

    @route("brawl.narrate")
    async def narrate(self, interaction: Interaction, match_id: int, turn: int) -> None:
        match: BrawlMatch = await self.bot.referee.load(match_id)
        seat = _to_move(match, interaction.user.id, turn)
        fighter, opponents = match.game.players[seat], match.state.opponents(seat)
        moves = [Option(label=move_label(fighter, n), value=SLOTS[n]) for n in range(DODGE)]
        targets = [
            Option(label=target_label(match, n), value=str(n), default=len(opponents) == 1)
            for n in opponents
        ]
        fields = (
            Menu(id="move", placeholder="Your move", options=tuple(moves)),
            Menu(id="target", placeholder="Your target", options=tuple(targets)),
            TextField("narration", "What do you say or do?", limit=NARRATION_LIMIT, required=False),
        )
        form_id = route_id("brawl.narrated", match_id, turn)
        await show_form(interaction, form_id, "Take your turn", fields)

    @route("brawl.narrated")
    async def narrated(self, interaction: Interaction, match_id: int, turn: int) -> None:
        form = filled_in(interaction)
        do, narration = f"{form['move']} at seat {form['target']}", form.get("narration", "")
        with _handing_back(narration):
            receipt = await self._play(interaction, match_id, turn, do, narration)
        await reply(interaction, receipt)

    async def _play(
        self, interaction: Interaction, match_id: int, turn: int, text: str, narration: str = ""
    ) -> str:
        if not canonical(text) or narration.strip():
            match: BrawlMatch = await self.bot.referee.load(match_id)
            seat = _to_move(match, interaction.user.id, turn)
            if narration.strip() or match.game.parse(match.state, seat, text).notes:
                await check_may_write(interaction, match.terms.guild_id)
        async with self.bot.referee.edit(match_id) as edit:
            applied = edit.move(interaction.user.id, text, turn, narration_notes(narration))
        return _receipt(interaction, edit.match, applied)


def _receipt(interaction: Interaction, match: BrawlMatch, applied: AppliedInput) -> str:
    rolled: Rolled = applied.step.events[0]
    move = match.game.players[rolled.seat].moves[rolled.move]
    away = "" if interaction.channel_id == match.board_id else f" See <#{match.board_id}>."
    return f"✅ You used {bold(move.name)} on {bold(match.game.names[rolled.target])}.{away}"


def _to_move(match: BrawlMatch, user_id: int, turn: int | None) -> int:
    """The member's seat. Nobody is asked for a target or narration that can't then be played."""
    seat = seat_of(match, user_id)
    check_open(match, turn)
    match.game.check_turn(match.state, seat)
    return seat

"""A player's buttons and forms."""

from collections.abc import Callable

from bot.answers import TextField, filled_in, picked, reply, show_form
from bot.client import Interaction
from bot.members.timeouts import check_may_write
from bot.posts import Menu, route_id
from bot.referee.edit import check_open, seat_of
from bot.routing import route
from cogs.base import Cog
from cogs.freeform import messages, retry
from cogs.freeform.messages import FreeMatch
from cogs.freeform.retry import Field
from rules.freeform import reading
from rules.inputs import SECRET
from rules.intent import Order
from rules.values import Refused


class Answers(Cog):
    @route("freeform.pick")
    async def pick(self, interaction: Interaction, match_id: int, turn: int, choice: int) -> None:
        await self._play(interaction, match_id, turn, lambda match: _picks(match, [str(choice)]))

    @route("freeform.choose")
    async def choose(self, interaction: Interaction, match_id: int, turn: int) -> None:
        await self.pick(interaction, match_id, turn, int(picked(interaction)[0]))

    @route("freeform.write")
    async def write(self, interaction: Interaction, match_id: int, turn: int, draft: int) -> None:
        """Writing that has been kept in a `draft` opens in whichever turn has come since."""
        match: FreeMatch = await self.bot.referee.load(match_id)
        _check_owes(match, interaction.user.id, None if draft else turn)
        fields = await retry.refilled(interaction, _fields(match), draft)
        form_id = route_id("freeform.written", match_id, match.turn)
        await show_form(interaction, form_id, f"Round {match.state.round}", fields)

    @route("freeform.written")
    async def written(self, interaction: Interaction, match_id: int, turn: int) -> None:
        form = filled_in(interaction)

        def read(match: FreeMatch) -> Order:
            if "text" not in form:
                return _picks(match, [form[key] for key in sorted(form)])
            return match.game.order(match.state, seat_of(match, interaction.user.id), form["text"])

        try:
            if "text" in form:
                terms = (await self.bot.referee.load(match_id)).terms
                await check_may_write(interaction, terms.guild_id)
            await self._play(interaction, match_id, turn, read)
        except Refused as refusal:
            await retry.offer(interaction, refusal, "freeform.write", match_id, turn)

    async def _play(
        self, interaction: Interaction, match_id: int, turn: int, read: Callable[[FreeMatch], Order]
    ) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            match, round_number = edit.match, edit.match.state.round
            _check_owes(match, interaction.user.id, turn)
            order = read(match)
            edit.move(interaction.user.id, order.do, turn, dict(order.notes))
        answer = order.notes.get(SECRET)
        said = messages.receipt(match, round_number, answer) if answer else "✅ Posted."
        await reply(interaction, said)


def _check_owes(match: FreeMatch, user_id: int, turn: int | None) -> None:
    seat = seat_of(match, user_id)
    check_open(match, turn)
    match.game.check_turn(match.state, seat)


def _picks(match: FreeMatch, values: list[str]) -> Order:
    choices = {str(n): choice for n, choice in enumerate(match.game.choices(match.state))}
    if not all(value in choices for value in values):
        raise Refused("That is not one of this round's choices. /match status shows them.")
    picks = reading.checked_picks([choices[value] for value in values], match.state.settings)
    return Order("answer", {SECRET: picks})


def _fields(match: FreeMatch) -> list[Field]:
    game, state = match.game, match.state
    if choices := game.choices(state):
        options = messages.as_options(choices)
        picks = range(1, state.settings.pick + 1)
        return [Menu(id=f"pick {n}", placeholder=f"Pick {n}", options=options) for n in picks]
    prompt = " ".join(game.writing.prompt(state.asked_by).split())
    if not game.sealed:
        least = f"At least {game.options.min_words} words" * (game.options.min_words > 1)
        return [TextField("text", "Your post", least, prompt, long=True)]
    who = "Only the host will see it" if state.settings.host_only else "Secret until the reveal"
    return [
        TextField("text", "Your answer", who, prompt, limit=game.content.answer_limit, long=True)
    ]

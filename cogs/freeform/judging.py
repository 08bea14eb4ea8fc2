"""The host's desk, and the rulings that are given from it."""

from bot import confirm
from bot.answers import all_picked, filled_in, reply, show_form, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.hosting.authority import acts_as_host
from bot.markdown import bold, escape
from bot.moderation import conflicts
from bot.posts import Button, Post, route_id, rows_of
from bot.referee.edit import check_open
from bot.routing import route
from cogs.base import Cog
from cogs.freeform import messages, retry
from cogs.freeform.adapter import PLAYING_HOST
from cogs.freeform.forms import FORMS
from cogs.freeform.messages import FreeMatch, form_button, ruling_button
from rules.freeform import rounds
from rules.freeform.state import CounterSet, Out, State
from rules.inputs import Ruling
from rules.run import AppliedInput
from rules.values import Refused
from rules.words import listed


async def check_host(interaction: Interaction, match: FreeMatch) -> bool:
    """Refuse anyone but the match's host. Returns whether they play in it, or once did."""
    user_id = interaction.user.id
    if user_id != match.terms.arranger_id:
        raise Refused(
            "That is for this match's host. If they are missing, press Call a referee: a "
            "moderator can take over with /referee takeover."
        )
    if match.over:
        check_open(match)
    if await acts_as_host(interaction, match.terms) and match.paused_by == "moderator":
        check_open(match)
    plays = bool(await conflicts.own_matches(interaction.client.db.read, user_id, [match.id]))
    if plays and match.terms.rated:
        raise Refused("You play in this match, and it counts, so a moderator has to take over.")
    return plays


class GiveRuling(Confirmable):
    """A ruling. It asks first if it ends something or discards something."""

    kind = "free-form ruling"
    for_moderators = False
    match_id: int
    ruling: Ruling
    turn: int | None = None
    """For a button, the turn that it was shown in."""

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        async with interaction.client.referee.edit(self.match_id) as edit:
            match: FreeMatch = edit.match
            plays, before = await check_host(interaction, match), match.state
            if self.turn not in (None, match.turn):
                raise Refused(
                    f"The match has moved on to “{match.game.turn_label(before)}”, so nothing was "
                    "done. Use its newest message."
                )
            applied = edit.apply(self.ruling, interaction.user.id)
            if plays and match.state.settings.host_only and match.state.round > before.round:
                raise Refused(PLAYING_HOST)
            if plays and "host_only" in self.ruling.judge:
                raise Refused(PLAYING_HOST)
            question, label = _question(match, before, applied)
            if question or consent.was_asked:
                await consent.require(edit, question or "Go ahead?", label, before.round)
        said = "That ends the match." if match.over else "✅ Done. It is on the board."
        on_desk = interaction.message and interaction.message.flags.ephemeral
        post = desk(match).but(content=said) if on_desk and not match.over else said
        await (update if on_desk else reply)(interaction, post)


def _question(match: FreeMatch, before: State, applied: AppliedInput) -> tuple[str, str]:
    """What to ask before a ruling, if anything, with the label of the button that agrees."""
    assert isinstance(applied.input, Ruling)
    act, events, players = applied.input.judge.split()[0], applied.step.events, match.game.players
    winners = listed([bold(players[seat].name) for seat in match.state.winners or ()])
    result = f"a win for {winners}" if winners else "a draw"
    match events[:1]:
        case (Out(seats=seats),):
            names = listed([bold(players[seat].name) for seat in seats])
            return f"Put {names} out?" + f" The match ends in {result}." * match.over, "Put out"
        case (CounterSet(counter=counter, added=False),):
            return f"Remove {bold(match.game.writing.counter(counter))}?", "Remove"
    if act == "verdict":
        return f"End the match in {result}?", "Give the verdict"
    if act == "reveal" and (late := match.game.waiting(before)):
        names = listed([bold(players[seat].name) for seat in late])
        return f"End round {before.round} with no answer from {names}?", "Reveal"
    if act == "round" and before.is_open and any(before.answers):
        said = f"Start round {before.round} over? The answers so far are discarded unseen."
        return said, "Start over"
    return "", "Go ahead"


def desk(match: FreeMatch) -> Post:
    game, state, buttons = match.game, match.state, []
    if state.round and not state.is_open:
        buttons.append(ruling_button(match, "Next round", "again"))
    buttons.append(form_button(match, "Edit round" if state.is_open else "New round", "round"))
    if state.is_open and game.sealed:
        buttons.append(ruling_button(match, "Reveal now", "reveal"))
    if state.settings.repeat:
        buttons.append(ruling_button(match, "Stop repeating", "repeat off"))
    elif state.round:
        buttons.append(ruling_button(match, "Keep repeating", "repeat on"))
    if state.last and state.last.host_only:
        buttons.append(Button(label="See answers", id=route_id("freeform.answers", match.id)))
    forms = {"change": "Counters", "remove": "Remove counter"} if state.counters else {}
    forms |= {"add": "Add counter", "announce": "Announce", "out": "Put out", "verdict": "Verdict"}
    buttons += [form_button(match, label, kind) for kind, label in forms.items()]
    buttons.append(Button(label="Save set-up", id=route_id("freeform.keep", match.id)))
    buttons.append(Button(label="Pause and more", id=route_id("referee.panel", match.id)))
    late = listed([escape(game.players[seat].name) for seat in match.run.waiting])
    return Post(
        title=f"Host's desk · #{match.id} · {game.turn_label(state)}",
        text=f"Waiting for {late}." if late else "All are in." if state.is_open else "Your turn.",
        rows=rows_of(buttons, 3),
    )


class Judging(Cog):
    async def _hosted(self, interaction: Interaction, match_id: int) -> FreeMatch:
        match: FreeMatch = await self.bot.referee.load(match_id)
        await check_host(interaction, match)
        return match

    @route("freeform.desk")
    async def show_desk(self, interaction: Interaction, match_id: int) -> None:
        await reply(interaction, desk(await self._hosted(interaction, match_id)))

    @route("freeform.rule")
    async def rule(self, interaction: Interaction, match_id: int, turn: int, ruling: str) -> None:
        act = GiveRuling(match_id=match_id, turn=turn, ruling=Ruling(judge=ruling))
        await confirm.ask(interaction, act)

    @route("freeform.form")
    async def form(self, interaction: Interaction, match_id: int, kind: str, draft: int) -> None:
        match, form = await self._hosted(interaction, match_id), FORMS[kind]
        fields = await retry.refilled(interaction, form.fields(match), draft)
        form_id = route_id("freeform.filled", match_id, kind)
        if kind == "round":
            form_id = route_id("freeform.asked", match_id, rounds.opened(match.state).round)
        await show_form(interaction, form_id, form.title, fields)

    @route("freeform.asked")
    async def asked(self, interaction: Interaction, match_id: int, number: int) -> None:
        """An edit of a round that has ended meanwhile must not open the next."""
        match = await self._hosted(interaction, match_id)
        if number == rounds.opened(match.state).round:
            await self.filled(interaction, match_id, "round")
            return
        refusal = Refused(
            f"That was for round {number}, and the match has moved on to "
            f"“{match.game.turn_label(match.state)}”, so nothing was done."
        )
        await retry.offer(interaction, refusal, "freeform.form", match_id, "round")

    @route("freeform.filled")
    async def filled(self, interaction: Interaction, match_id: int, kind: str) -> None:
        match = await self._hosted(interaction, match_id)
        form = filled_in(interaction) | {"seats": " ".join(all_picked(interaction, "seats"))}
        try:
            ruling = FORMS[kind].ruling(match, form)
            await confirm.ask(interaction, GiveRuling(match_id=match_id, ruling=ruling))
        except Refused as refusal:
            await retry.offer(interaction, refusal, "freeform.form", match_id, kind)

    @route("freeform.answers")
    async def answers(self, interaction: Interaction, match_id: int) -> None:
        match: FreeMatch = await self.bot.referee.load(match_id)
        if await check_host(interaction, match):
            raise Refused(PLAYING_HOST)
        if not (last := match.state.last):
            raise Refused("No round has been revealed yet.")
        await reply(interaction, messages.hosts_copy(match, last))

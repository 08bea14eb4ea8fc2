"""The game master's buttons on the referee's panel, and their forms."""

from collections.abc import Iterable, Mapping

from bot import confirm
from bot.answers import TextField, all_picked, filled_in, reply, show_form
from bot.client import Interaction
from bot.hosting import sides
from bot.hosting.authority import acts_as_host
from bot.markdown import escape, mention
from bot.moderation.moderators import REASON_LIMIT
from bot.posts import Button, Menu, Option, Post, Row, Section, route_id
from bot.routing import route
from cogs.base import Cog
from cogs.hosting.refereeing import refereed_match
from cogs.ki.battle.entering import KiMatch
from cogs.ki.saga import acts, arranging
from cogs.moderation.choices import optional_reason
from rules.ki.combat import rulings
from rules.ki.combat.imposing import read_imposed
from rules.ki.effects import wording
from rules.ki.effects.reading import TEXT_LIMIT
from rules.ki.narrator import stats_of
from rules.values import Refused
from rules.words import clip, listed

_ME = "me"
_VOICES = {_ME: "I do", **{level: f"The computer, {level}" for level in ("easy", "normal", "hard")}}
_WAYS_OUT = {
    rulings.KNOCK_OUT: "Knocked out: at the victors' mercy",
    rulings.SEND_AWAY: "Sent away: they leave as they are",
}
_TITLES = {
    "affect": "Damage or effect",
    "out": "Put out",
    "reinforce": "Reinforce",
    "voice": "Voices",
    "show": "Show stats",
}


def controls(match: KiMatch, user_id: int) -> tuple[Row, ...]:
    """A host with a fighter of their own in the battle has none."""
    if match.own_seat(user_id) is not None:
        return ()
    fighting, has_npcs = not match.state.ending, any(p.npc for p in match.game.players)

    def buttons(**offered: object) -> list[Button]:
        return [
            Button(label=_TITLES[act], id=route_id("ki.gm", match.id, act))
            for act, holds in offered.items()
            if holds
        ]

    look = [Button(label="NPC sheets", id=route_id("ki.gm_look", match.id))] * has_npcs
    rows = (
        buttons(affect=fighting, out=fighting, reinforce=fighting),
        look + buttons(voice=has_npcs, show=match.game.setup.secret),
    )
    return tuple(tuple(row) for row in rows if row)


class GameMaster(Cog):
    @route("ki.gm")
    async def open_form(self, interaction: Interaction, match_id: int, act: str) -> None:
        match = await _mastered(interaction, match_id, npcs=act not in ("affect", "out"))
        why = TextField("reason", "Why", "Shown to the players", limit=REASON_LIMIT, required=False)
        form_id = route_id("ki.gm_form", match_id, act)
        await show_form(interaction, form_id, _TITLES[act], [*_fields(match, act), why])

    @route("ki.gm_form")
    async def submit(self, interaction: Interaction, match_id: int, act: str) -> None:
        await _mastered(interaction, match_id, npcs=act not in ("affect", "out"))
        order = await _order(interaction, match_id, act)
        await confirm.ask(interaction, acts.GameMastersOrder(order=order))

    @route("ki.gm_look")
    async def look(self, interaction: Interaction, match_id: int) -> None:
        """In private, the NPCs as they stand, hidden stats included."""
        match = await _mastered(interaction, match_id, npcs=True)
        sections = tuple(_sheet(match, seat) for seat in _npcs(match))
        await reply(interaction, Post(title=f"The NPCs in match #{match_id}", sections=sections))


async def _mastered(interaction: Interaction, match_id: int, *, npcs: bool) -> KiMatch:
    match: KiMatch = await refereed_match(interaction, match_id)
    if npcs and await acts_as_host(interaction, match.terms):
        raise Refused("Only a moderator can do that with an NPC.")
    return match


def _npcs(match: KiMatch) -> list[int]:
    return [seat for seat, player in enumerate(match.game.players) if player.npc]


def _fields(match: KiMatch, act: str) -> list[TextField | Menu]:
    state, setup = match.state, match.game.setup
    coming = [seat for seat, fighter in enumerate(state.fighters) if fighter.status == "joining"]
    voice = _one_of("voice", "Who plays them", _VOICES)
    if act == "voice":
        present = [seat for seat in _npcs(match) if seat in (*state.standing(), *coming)]
        return [_fighters(match, present), voice]
    if act == "show":
        return [_fighters(match, sorted(setup.secret))]
    if state.ending:
        raise Refused("The fighting is over.")
    if act == "out":
        return [_fighters(match, (*state.standing(), *coming)), _one_of("what", "How", _WAYS_OUT)]
    if act == "affect":
        hint = "Such as: damage 10%, heal 500, stun 1, poison 5% for 2 rounds, shield 20%, cure"
        what = TextField("what", "What happens to each", hint, limit=TEXT_LIMIT)
        return [_fighters(match, state.standing()), what]
    teams = {str(side): listed([*map(setup.name, state.standing(side))]) for side in (0, 1)}
    who = TextField("npcs", "Which NPCs", "Such as: Glacier, Imp x2", limit=sides.LONGEST)
    return [who, _one_of("side", "Whom they help", teams), voice]


def _fighters(match: KiMatch, seats: Iterable[int]) -> Menu:
    options = tuple(Option(label=match.game.setup.name(seat), value=str(seat)) for seat in seats)
    if not options:
        raise Refused("This battle has nobody to do that to just now.")
    return Menu(id="seats", placeholder="Fighters", options=options, most=len(options))


def _one_of(name: str, question: str, labels: Mapping[str, str]) -> Menu:
    options = tuple(Option(label=clip(label, 100), value=value) for value, label in labels.items())
    return Menu(id=name, placeholder=question, options=options)


async def _order(interaction: Interaction, match_id: int, act: str) -> acts.Act:
    form, seats = filled_in(interaction), tuple(sorted(map(int, all_picked(interaction, "seats"))))
    why = optional_reason(form.get("reason"))
    computer = None if form.get("voice", _ME) == _ME else form["voice"]
    if act == "voice":
        return acts.GiveVoice(match_id=match_id, reason=why, seats=seats, computer=computer)
    if act == "show":
        return acts.ShowStats(match_id=match_id, reason=why, seats=seats)
    if act != "reinforce":
        what = str(read_imposed(form["what"])) if act == "affect" else form["what"]
        return acts.Affect(match_id=match_id, reason=why, seats=seats, what=what)
    entries = [entry for side in sides.split(form["npcs"]) for entry in side]
    found = [await arranging.find_copies(interaction, entry) for entry in entries]
    copies = tuple((character.id, count) for character, count in found)
    side = int(form["side"])
    return acts.Reinforce(
        match_id=match_id, reason=why, side=side, copies=copies, computer=computer
    )


def _sheet(match: KiMatch, seat: int) -> Section:
    setup, fighter, entrant = match.game.setup, match.state.fighters[seat], match.seats[seat]
    voice = mention(entrant.controller_id) if entrant.controller_id else "nobody"
    ki = f"{fighter.ki:,} / {setup.full(seat, fighter.form):,} ki"
    lines = [
        escape(", ".join([ki, *filter(None, [fighter.form]), *wording.labels(fighter)])),
        stats_of(setup, seat).capitalize(),
        escape(clip(", ".join(setup.known(match.state, seat)), 200)),
        f"Played by {'the computer' if entrant.computer else voice}",
    ]
    name = setup.name(seat) + " (hidden)" * (seat in setup.secret)
    return Section(name=escape(name), text="\n".join(lines))

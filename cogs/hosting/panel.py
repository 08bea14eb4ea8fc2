"""The private panel from which a host or a moderator referees a running match."""

from collections.abc import Mapping

from discord import app_commands

from bot.adapter import AnyAdapter
from bot.answers import TextField, filled_in, reply, show_form
from bot.client import Interaction
from bot.durations import read_duration
from bot.hosting import card
from bot.hosting.actions import QuietBoard, TakeOver
from bot.hosting.authority import acts_as_host
from bot.markdown import bold, escape, mention, timestamp
from bot.members.visibility import Viewer
from bot.moderation import actions
from bot.moderation.actions import ModAction, check_authority
from bot.moderation.moderators import REASON_LIMIT
from bot.posts import Button, Menu, Option, Post, Row, route_id, rows_of
from bot.referee.match_posts import status_line
from bot.routing import command, route
from cogs.base import Cog, guild_id_of
from cogs.hosting.refereeing import MATCH_OPTION, Refereeing, hosted_matches, refereed_match
from cogs.matches.finding import match_label
from cogs.moderation import choices
from data.match import AnyMatch
from data.store import hosting, matches
from rules.tables.cells import whole_number
from rules.values import Refused
from rules.words import clip, listed

_MENU_LIMIT = 25
_TITLES = {"extend": "More time", "end": "End the match", "rewind": "Rewind", "adjust": "Adjust"}
"""The acts that open a form."""


async def show_panel(interaction: Interaction, match_id: int) -> None:
    """A host who plays gets only the game's own controls."""
    bot, user_id = interaction.client, interaction.user.id
    match = await bot.referee.load(match_id)
    adapter, by_host = (
        bot.referee.adapters[match.terms.game],
        await acts_as_host(interaction, match.terms),
    )
    hosts = user_id == match.terms.arranger_id
    rows = adapter.host_controls(match, user_id) if not match.over else ()
    try:
        await check_authority(bot.db.read, match, interaction.guild_id, user_id, by_host=by_host)
    except Refused:
        if not (rows and hosts):
            raise
    else:
        rows = (*rows, *_acts(match, hosts))
    said = f"{bold(match_label(bot, match))}\n{_standing(adapter, match)}"
    await reply(interaction, Post(content=said, rows=rows))


def _standing(adapter: AnyAdapter, match: AnyMatch) -> str:
    if not match.awaited_members:
        return status_line(adapter, match)
    who = listed([mention(user_id) for user_id in match.awaited_members])
    clock = f" The clock runs out {timestamp(match.deadline)}." if match.deadline else ""
    return f"{escape(match.game.turn_label(match.state))}: waiting for {who}.{clock}"


def _acts(match: AnyMatch, hosts: bool) -> tuple[Row, ...]:
    """At most three rows. The panel does not change, so it has both Pause and Resume."""
    labels = {"pause": "Pause", "resume": "Resume"}
    if match.terms.clock:
        labels["extend"] = "More time"
    labels |= {"skip": "Skip turn", "rewind": "Rewind", "adjust": "Adjust", "end": "End"}
    if match.in_thread:
        labels |= {"talk": "Allow talk"} if match.terms.quiet else {"quiet": "Quiet board"}
    if match.origin == "hosted" and not hosts:
        labels["take"] = "Take over"
    buttons = [
        Button(label=label, id=route_id("referee.act", match.id, act))
        for act, label in labels.items()
    ]
    return rows_of(buttons, 3)


class RefereePanel(Cog):
    def __init__(self, refereeing: Refereeing) -> None:
        super().__init__(refereeing.bot)
        self._order = refereeing.order

    @command("panel", "Show the controls of a match that you host")
    @app_commands.describe(match=MATCH_OPTION)
    @app_commands.autocomplete(match=hosted_matches)
    async def panel(self, interaction: Interaction, match: int | None = None) -> None:
        here = await matches.open_in(self.bot.db.read, interaction.channel_id or 0)
        if match := match or next((each.id for each in here if each.in_thread), None):
            await Viewer(interaction).require_match(match)
            await show_panel(interaction, match)
        else:
            await self._list(interaction)

    async def _list(self, interaction: Interaction) -> None:
        """What the member hosts, each with a button to its controls."""
        bot, guild_id, user_id = self.bot, guild_id_of(interaction), interaction.user.id
        running = await hosting.running(bot.db.read, guild_id, user_id)
        labels = {
            route_id("host.controls", each.id): card.title(each)
            for each in await hosting.on_server(bot.db.read, guild_id)
            if each.terms.arranger_id == user_id
        }
        if len(running) == 1 and not labels:
            await show_panel(interaction, running[0])
            return
        for match_id in running:
            label = match_label(bot, await bot.referee.load(match_id))
            labels[route_id("referee.panel", match_id)] = label
        if not labels:
            raise Refused("You host no match on this server. /host arranges one.")
        buttons = [Button(label=clip(label, 80), id=to) for to, label in labels.items()][:25]
        rows = rows_of(buttons, (len(buttons) + 4) // 5)
        await reply(interaction, Post(content="Which of your matches?", rows=rows))

    @route("referee.panel")
    async def press_panel(self, interaction: Interaction, match_id: int) -> None:
        await show_panel(interaction, match_id)

    @route("referee.act")
    async def act(self, interaction: Interaction, match_id: int, act: str) -> None:
        match = await refereed_match(interaction, match_id)
        at_once = {
            "pause": actions.PauseMatch(match_id=match_id, reason=""),
            "resume": actions.ResumeMatch(match_id=match_id, reason=""),
            "skip": actions.SkipTurn(match_id=match_id, reason=""),
            "quiet": QuietBoard(match_id=match_id, reason="", quiet=True),
            "talk": QuietBoard(match_id=match_id, reason="", quiet=False),
            "take": TakeOver(match_id=match_id, reason=""),
        }
        if act in at_once:
            await self._order(interaction, match, at_once[act])
            return
        why = TextField("reason", "Why", "Shown to the players", limit=REASON_LIMIT, required=False)
        fields = [*await _fields(interaction, match, act), why]
        await show_form(interaction, route_id("referee.form", match_id, act), _TITLES[act], fields)

    @route("referee.form")
    async def form(self, interaction: Interaction, match_id: int, act: str) -> None:
        match = await refereed_match(interaction, match_id)
        await self._order(interaction, match, await _filled(interaction, match, act))


async def _fields(interaction: Interaction, match: AnyMatch, act: str) -> list[TextField | Menu]:
    if act == "extend":
        return [TextField("choice", "How much more", "Such as 2m, 1h or 3d", limit=60)]
    if act == "end":
        return [_one_of("The result", await choices.results(interaction, match))]
    if act == "rewind":
        return [_one_of("The turn to play again", await choices.turns(interaction, match))]
    dial = _one_of("Which number", await choices.dials(interaction, match))
    return [dial, TextField("to", "What it becomes", limit=30)]


def _one_of(question: str, labels: Mapping[str, str]) -> TextField | Menu:
    """A menu or, if there are too many choices for one, a box for the words of a choice."""
    if not labels:
        raise Refused("This match has nothing of that kind to choose just now.")
    if len(labels) > _MENU_LIMIT:
        return TextField("choice", question, f"Such as {next(iter(labels.values()))}", limit=100)
    options = tuple(Option(label=clip(label, 100), value=value) for value, label in labels.items())
    return Menu(id="choice", placeholder=question, options=options)


async def _filled(interaction: Interaction, match: AnyMatch, act: str) -> ModAction:
    form = filled_in(interaction)
    choice, why = form["choice"], form.get("reason", "")
    if act == "extend":
        return actions.ExtendClock(match_id=match.id, reason=why, seconds=read_duration(choice))
    if act == "end":
        ending = await choices.pick_ending(interaction, match, choice)
        return actions.EndMatch(match_id=match.id, reason=why, ending=ending)
    if act == "rewind":
        turn = await choices.pick_turn(interaction, match, choice)
        return actions.RewindMatch(match_id=match.id, reason=why, turn=turn)
    key = choices.pick(choice, await choices.dials(interaction, match), "value")
    try:
        to = whole_number(form["to"])
    except ValueError:
        raise Refused(f"“{form['to']}” is not a whole number.") from None
    return actions.AdjustValue(match_id=match.id, reason=why, key=key, to=to)

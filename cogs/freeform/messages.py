"""What a Free-form match posts: its board, its DMs and its rules."""

from bot.adapter import Update
from bot.markdown import DISCORD, bold, escape, prose
from bot.posts import Button, Menu, Option, Post, Row, Section, route_id, rows_of
from cogs.freeform.picture import Scoreboard
from data.match import Match
from rules.freeform import rounds
from rules.freeform.content import Content, Options, RoundSettings
from rules.freeform.game import FreeForm
from rules.freeform.state import Asked, Began, Posted, Revealed
from rules.inputs import notes_of
from rules.typed.decide import AS_TYPED
from rules.words import clip, listed

FreeMatch = Match[FreeForm]

HOST_ONLY = "🤫 **Only the host will see the answers,** and will then say what happened."
_MOST_BUTTONS = 10
_FIRST_STEPS = Section(
    name="For the host",
    text="**First round** asks for a prompt and any choices. **Counters** keeps a score, such as "
    "HP or chips. No clock runs until a round is open.",
)


def board(update: Update[FreeForm]) -> Post:
    match, game, state = update.match, update.match.game, update.match.state
    winners = match.run.outcome.winners if match.run.outcome else ()
    # A story shows each picture that differs from the last, so it leaves out the passing changes.
    changes = () if update.replayed else update.events
    scene = Scoreboard.of(game, state, changes, winners) if state.counters else None
    sections = [_question(match, update.playable)] if state.is_open and not match.over else []
    if update.playable and not state.round:
        sections.append(_FIRST_STEPS)
    if state.counters or state.out or game.options.teams:
        sections.append(_standings(match))
    return Post(
        ping=_host_to_ping(update),
        title=_title(match),
        text="\n".join(_report(update)),
        sections=tuple(sections),
        picture=scene.picture() if scene else None,
        rows=(*pad(match), _hosts_row(match)) if update.playable else (),
    )


def invitation(match: FreeMatch) -> Post:
    """A sealed round as a DM."""
    return Post(
        content=f"A round is open in [match #{match.id}](<{match.link}>).",
        title=_title(match),
        sections=(_question(match, playable=True),),
        rows=pad(match),
    )


def hosts_copy(match: FreeMatch, revealed: Revealed) -> Post:
    """The answers of a round that only the host may read."""
    return Post(
        content=f"For your eyes only, from [match #{match.id}](<{match.link}>). "
        "Tell the players what happened with **Announce** on its board.",
        title=f"The answers of round {revealed.round}",
        text="\n".join(match.game.narrator(DISCORD).answers(revealed)),
    )


def receipt(match: FreeMatch, number: int, answer: str) -> str:
    """`number` is the round that was answered, which the answer may have closed."""
    said = f"🤫 Your answer in round {number} of match #{match.id}: {prose(answer)}\n"
    still_open = match.state.is_open and match.state.round == number
    return said + (
        "-# Until the reveal, you can change it."
        if still_open
        else f"-# All are in. [See the board](<{match.link}>)"
    )


def _title(match: FreeMatch) -> str:
    game, total = match.game, match.game.options.rounds
    label = game.turn_label(match.state)
    if 0 < match.state.round <= total:
        label = label.replace(str(match.state.round), f"{match.state.round} of {total}", 1)
    return f"{escape(game.writing.name or game.title)} #{match.id} · {label}"


def _report(update: Update[FreeForm]) -> list[str]:
    """What has just happened or, in a board that was asked for, the last reveal."""
    game, state, lines = update.match.game, update.match.state, []
    narrator = game.narrator(DISCORD)
    if not update.applied_inputs and state.last:
        return narrator.tell(state.last, {})
    for applied in update.applied_inputs:
        notes = notes_of(applied.input)
        for event in applied.step.events:
            if isinstance(event, Posted) and AS_TYPED in notes and not update.replayed:
                # The message itself is just above.
                lines.append(f"✍️ {bold(game.players[event.seat].name)} has posted.")
            elif not isinstance(event, Began | Asked):
                lines += narrator.tell(event, notes)
    return lines


def _question(match: FreeMatch, playable: bool) -> Section:
    game, state = match.game, match.state
    lines = [prose(game.writing.prompt(state.asked_by))]
    if choices := game.choices(state):
        lines.append(f"{how_many(state.settings)}: {' · '.join(map(bold, choices))}")
    if game.sealed:
        lines.append(HOST_ONLY * state.settings.host_only)
        when = "at the deadline" if state.settings.full_clock else "once everyone has answered"
        lines.append(f"*Answer in secret, here or by DM. The round ends {when}.*" * playable)
    else:
        names = {seat: game.players[seat].name for seat in state.playing}
        order = [(bold if seat == state.poster else escape)(name) for seat, name in names.items()]
        least = f" Write at least {game.options.min_words} words." * (game.options.min_words > 1)
        how = f"*To post, mention me in your message, or press Write my post.{least}*"
        lines += [f"Order: {' → '.join(order)}", how * playable]
    return Section(name="This round", text="\n".join(filter(None, lines)) or "Open")


def how_many(settings: RoundSettings) -> str:
    again = ", the same one again if you like" * (settings.duplicates and settings.pick > 1)
    return f"Pick {'one' if settings.pick == 1 else settings.pick}{again}"


def _standings(match: FreeMatch) -> Section:
    game, state, lines = match.game, match.state, []
    for seat, player in enumerate(game.players):
        parts = [f"~~{escape(player.name)}~~ (out)" if seat in state.out else bold(player.name)]
        if game.options.teams:
            parts.append(f"side {game.options.teams[seat] + 1}")
        parts += [f"{escape(game.writing.counter(c))} {c.values[seat]:,}" for c in state.counters]
        lines.append(" · ".join(parts))
    return Section(name="Players", text="\n".join(lines))


def _host_to_ping(update: Update[FreeForm]) -> tuple[int, ...]:
    match, host = update.match, update.match.terms.arranger_id
    their_turn = update.new_turn and update.playable and not match.state.is_open
    return (host,) if host and their_turn else ()


def pad(match: FreeMatch) -> tuple[Row, ...]:
    """The players' buttons."""
    state, where = match.state, (match.id, match.turn)
    choices = match.game.choices(state)
    if not state.is_open:
        return ()
    if not choices or state.settings.pick > 1:
        label = "Answer" if match.game.sealed else "Write my post"
        return ((Button(label=label, id=route_id("freeform.write", *where, 0), style="success"),),)
    if len(choices) > _MOST_BUTTONS:
        menu = route_id("freeform.choose", *where)
        return (Menu(id=menu, placeholder="Your answer", options=as_options(choices)),)
    buttons = [
        Button(label=clip(choice, 80), id=route_id("freeform.pick", *where, n), style="success")
        for n, choice in enumerate(choices)
    ]
    return rows_of(buttons, 5 if len(buttons) > 6 else 3)


def as_options(labels: list[str]) -> tuple[Option, ...]:
    return tuple(Option(label=label, value=str(n)) for n, label in enumerate(labels))


def form_button(match: FreeMatch, label: str, kind: str) -> Button:
    return Button(label=label, id=route_id("freeform.form", match.id, kind, 0))


def ruling_button(match: FreeMatch, label: str, ruling: str) -> Button:
    return Button(label=label, id=route_id("freeform.rule", match.id, match.turn, ruling))


def desk_button(match: FreeMatch) -> Button:
    return Button(label="Host's desk", id=route_id("freeform.desk", match.id))


def _hosts_row(match: FreeMatch) -> tuple[Button, ...]:
    """The host's likeliest next steps, with the main one marked. The desk has the rest."""
    game, state, buttons = match.game, match.state, []
    if match.terms.arranger_id is None:
        return (Button(label="Referee's controls", id=route_id("referee.panel", match.id)),)
    if not state.is_open:
        if not state.round:
            main = form_button(match, "First round", "round")
        elif rounds.is_last(game.options, state):
            main = form_button(match, "Verdict", "verdict")
        else:
            main = ruling_button(match, "Next round", "again")
        buttons.append(main.model_copy(update={"style": "primary"}))
    if state.counters or not state.is_open:
        buttons.append(form_button(match, "Counters", "change" if state.counters else "add"))
    if state.last and state.last.host_only and not state.is_open:
        buttons.append(Button(label="See answers", id=route_id("freeform.answers", match.id)))
        buttons.append(form_button(match, "Announce", "announce"))
    return (*buttons, desk_button(match))


def summary(options: Options) -> list[str]:
    """What players agree to on a card. The prompt waits for the start."""
    writing, sealed = options.writing, options.mode == "sealed"
    lines = [f"**Game:** {escape(name)}"] if (name := writing.get("name")) else []
    kind = "secret answers, revealed together" if sealed else "posts in turn"
    lines.append(f"**Played by:** {kind}")
    if options.rounds:
        lines.append(f"**Rounds:** {options.rounds}")
    if options.min_words and not sealed:
        lines.append(f"**A post:** at least {options.min_words} words")
    if not sealed:
        lines.append(f"**Out after:** {options.misses} missed in a row")
    named = zip(writing.get("counters", "").splitlines(), options.counters, strict=False)
    if counters := [f"{escape(name)} {start:,}" for name, start in named]:
        lines.append(f"**Counters:** {listed(counters)}")
    if sealed and options.host_only:
        lines.append(HOST_ONLY)
    if text := writing.get("rules"):
        lines.append(f"**Rules:**\n{prose(text)}")
    return lines


def rules(content: Content) -> Post:
    examples = listed([bold(setup.name) for setup in content.setups], "or")
    return Post(
        title="Free-form",
        text="Any game of your own. Its host is the judge, and I keep order, time, secrets and "
        f"score. Start one with `/host`, or try {examples} with `/freeform host`.",
        sections=(
            Section(
                name="Sealed rounds",
                text="Everyone answers the host's prompt in secret, by button, form or DM. Your "
                "last valid answer counts. All are revealed together, unless the round says that "
                "only the host will see them.",
            ),
            Section(
                name="Ordered posts",
                text="Players write in turn. A message is your post if you mention me in it, or "
                "choose **Apps → Post as my moves** on it. Anything else is chat. A missed "
                "deadline is skipped, and too many in a row put you out.",
            ),
            Section(
                name="The host",
                text="**Host's desk** opens rounds, keeps counters such as HP or chips, puts "
                "players out and gives the verdict. `/roll` on the board rolls checkable dice.",
            ),
        ),
    )

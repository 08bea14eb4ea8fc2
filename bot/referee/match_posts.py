"""What the referee adds around every game's posts: the opening, the prompt and the result."""

from collections.abc import Sequence

from bot.adapter import AnyAdapter, Update
from bot.delivery.items import TurnPost
from bot.durations import now, spell
from bot.markdown import bold, escape, mention, timestamp
from bot.posts import Button, Post, Row, Section, route_id
from bot.referee.origins import OriginRules
from data.match import AnyMatch
from data.namesakes import untagged
from rules.dice import commitment

_PAUSES = {
    "idle": "⏸️ The match is paused until a player resumes it.",
    "players": "⏸️ The players have paused the match. Any of them can resume it.",
    "moderator": "⏸️ A moderator has paused the match.",
    "host": "⏸️ The host has paused the match.",
    "away": "🏖️ The match is paused for a player's holiday.",
}
MOST_ROWS = ROW_WIDTH = 5
_VOID = "🚫 The match is void, and counts for nothing."


def opening(adapter: AnyAdapter, match: AnyMatch) -> Post:
    clock = f" · {spell(match.terms.clock)} a turn" if match.terms.clock else ""
    lines = [
        f"{adapter.emoji} {bold(f'{adapter.game.title} #{match.id}')} · "
        f"{escape(adapter.heading(match))}{clock}"
    ]
    lines += [
        f"-# {escape(name)} is {mention(user_id)}."
        for user_id, name in match.people
        if user_id and untagged(user_id, name) != name
    ]
    if adapter.rolls_dice:
        lines.append(
            "-# The dice are sealed. Their seed, revealed at the end, has the SHA-256 "
            f"`{commitment(match.seed)}`"
        )
    if match.terms.quiet:
        lines.append("-# This board is quiet: spectators' messages are removed.")
    buttons = [Button(label="Rules", id=route_id("match.rules", match.id)), menu_button(match.id)]
    if match.terms.arranger_id:
        buttons.append(controls_button(match))
    return Post(content="\n".join(lines), rows=(tuple(buttons),))


def controls_button(match: AnyMatch) -> Button:
    label = "Host's controls" if match.terms.arranger_id else "Referee's controls"
    return Button(label=label, id=route_id("referee.panel", match.id))


def _with_call(adapter: AnyAdapter, match: AnyMatch, rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Add Call a referee. It shares a row with at most one button, so that a phone shows both."""
    members = len(set(match.playing_members))
    has_referee = members >= 2 or _origin(adapter, match).has_host
    if match.over or not adapter.contested or not has_referee:
        return rows
    call = Button(label="Call a referee", id=route_id("referee.call", match.id))
    last = rows[-1] if rows else ()
    full = len(rows) == MOST_ROWS
    if isinstance(last, tuple) and (len(last) < 2 or (full and len(last) < ROW_WIDTH)):
        return (*rows[:-1], (*last, call))
    return rows if full else (*rows, (call,))


def status_line(adapter: AnyAdapter, match: AnyMatch) -> str:
    """One line: whose move it is, why nobody's, or how it ended."""
    if match.over:
        ending = match.run.ending
        unfinished = {"void": _VOID, "abandoned": _origin(adapter, match).abandoned}
        return unfinished.get(ending.end if ending else "") or adapter.result(match)
    if not match.paused_by:
        return adapter.prompt(match)
    ends = f" It goes on by itself {timestamp(match.pause_ends_at)}." if match.pause_ends_at else ""
    return _PAUSES[match.paused_by] + ends


def with_status(adapter: AnyAdapter, match: AnyMatch, post: Post, *, ping: bool = False) -> Post:
    """The newest post of a match, which tells people what to do next."""
    buttons = []
    if match.over:
        if adapter.rolls_dice:
            since = f"\nSince a restore: `{match.current_seed}`" * (
                match.current_seed != match.seed
            )
            seed = Section(name="Dice seed", text=f"`{match.seed}`{since}")
            post = post.but(sections=(*post.sections, seed))
        buttons = _closing_buttons(adapter, match)
    elif match.paused_by in ("idle", "players"):
        buttons = [Button(label="Resume", id=route_id("match.resume", match.id), style="success")]
    elif match.paused_by == "host":
        buttons = [controls_button(match)]
    post = post.but(
        content="\n".join(filter(None, [post.content, status_line(adapter, match)])),
        ping=(*post.ping, *match.awaited_members) if ping else post.ping,
        rows=_with_call(adapter, match, (*post.rows[:4], tuple(buttons)) if buttons else post.rows),
        colour=post.colour or adapter.colour,
    )
    return _origin(adapter, match).annotate(match, post)


def _closing_buttons(adapter: AnyAdapter, match: AnyMatch) -> list[Button]:
    rematch = Button(label="Rematch", id=route_id("match.rematch", match.id), emoji="🔁")
    return [rematch] * adapter.offers_rematch(match) + adapter.closing_buttons(match)


def with_closing(adapter: AnyAdapter, match: AnyMatch, aftermath: list[Post]) -> list[Post]:
    """What a game posts after the result comes last on the board, so it gets the buttons too."""
    if not (match.over and aftermath):
        return aftermath
    *earlier, last = aftermath
    return [*earlier, last.but(rows=(*last.rows[:4], tuple(adapter.closing_buttons(match))))]


def menu_button(match_id: int) -> Button:
    return Button(label="Match menu", id=route_id("match.menu", match_id))


def _origin(adapter: AnyAdapter, match: AnyMatch) -> OriginRules:
    origin: OriginRules = adapter.bot.referee.origin_of(match)
    return origin


def position(adapter: AnyAdapter, match: AnyMatch) -> Post:
    return with_status(adapter, match, adapter.board(Update(match, ())))


def showing_turn(match: AnyMatch, post: Post, at: float | None = None) -> Post | TurnPost:
    """Mark a post as the one that starts the clock, if the open turn has yet to be shown.

    `at` is when the deadline that it names was set, if that was not just now.
    """
    if match.unshown_from is None:
        return post
    return TurnPost(
        post=post,
        match_id=match.id,
        number=match.turn,
        opened=match.unshown_from,
        written_at=at or now(),
        deadline=match.deadline or 0,
    )


def with_notices(
    adapter: AnyAdapter,
    match: AnyMatch,
    posts: Sequence[Post],
    notices: Sequence[str],
    *,
    ping: bool,
) -> list[Post]:
    """A game's posts for one update, with the referee's notices on top."""
    if not posts and not notices:
        return []
    *earlier, last = posts or [Post()]
    whole = [post.but(colour=post.colour or adapter.colour) for post in earlier]
    whole.append(with_status(adapter, match, last, ping=ping))
    whole[0] = whole[0].but(content="\n".join(filter(None, [*notices, whole[0].content])))
    return whole

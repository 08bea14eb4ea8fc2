"""The coach of a guided match: its words on the board, its moves, and its answer to a slip."""

from collections.abc import Sequence
from typing import Any

from bot.lessons import LEARNER, Script
from bot.posts import Button, Menu, Post, Row, Section, route_id
from bot.referee.origins import OriginRules
from data.lessons.scripts import lesson_for
from data.match import AnyMatch
from rules.inputs import Move
from rules.run import AppliedInput
from rules.values import Refused

_MOST_ROWS = 5


def script_of(match: AnyMatch) -> Script:
    lesson = lesson_for(match.terms.game)
    assert lesson
    return Script(lesson, match.game)


class LessonCoach(OriginRules):
    sends_dms = False

    def check(self, match: AnyMatch, before: Any, applied: Sequence[AppliedInput]) -> None:
        script, given = script_of(match), applied[0].input if applied else None
        if isinstance(given, Move) and not script.accepts(before, given.do):
            # A refusal shows no markup.
            ask = script.worded(script.step(before).ask).replace("**", "").replace("`", "")
            raise Refused(f"Save that one for later: nothing was played. {ask}")

    def scripted_move(self, match: AnyMatch, seat: int) -> Move | None:
        reply = script_of(match).reply(match.state)
        return Move(seat=seat, do=reply) if reply else None

    def annotate(self, match: AnyMatch, post: Post) -> Post:
        if match.over:
            return _closing(match, post)
        if match.paused_by or LEARNER not in match.run.waiting:
            return post
        script = script_of(match)
        step, steps = script.step(match.state), script.lesson.steps
        note = Section(
            name=f"🎓 Step {steps.index(step) + 1} of {len(steps)}: {step.title}",
            text=script.worded(f"{step.say}\n👉 {step.ask}"),
        )
        # The last step is the learner's to work out, so no button gives it away.
        rows = post.rows if step == steps[-1] else _highlighted(post.rows, step.do)
        buttons = [Button(label="Stop", id=route_id("help.stop", match.id))]
        if rows == post.rows:
            auto = route_id("help.auto", match.id, match.turn)
            buttons.insert(0, Button(label="Do it for me", id=auto))
        return post.but(sections=(*post.sections, note), rows=_with_buttons(rows, buttons))


def _closing(match: AnyMatch, post: Post) -> Post:
    script, game = script_of(match), match.terms.game
    if match.run.ending:
        note = Section(name="🎓 Stopped", text="`/help` starts it afresh whenever you like.")
    else:
        note = Section(name="🎓 That's the lesson", text=script.worded(script.lesson.summary))
    buttons = (
        Button(label="Practice", id=route_id("help.practice", game), style="success"),
        Button(label="Challenge anyone", id=route_id("help.challenge", game), style="primary"),
    )
    # A lesson has no rematch, and keeps the rest of the referee's last row.
    last = post.rows[-1]
    assert not isinstance(last, Menu)
    closing = tuple(button for button in last if not button.id.startswith("match.rematch"))
    return post.but(sections=(*post.sections, note), rows=(buttons, closing))


def _highlighted(rows: tuple[Row, ...], do: str | None) -> tuple[Row, ...]:
    """Where one of the game's own buttons plays the move, it is the only one with a colour."""
    buttons = [button for row in rows if not isinstance(row, Menu) for button in row]
    right = next((button for button in buttons if button.id.endswith(f":{do}")), None)
    if right is None:
        return rows

    def styled(button: Button) -> Button:
        return button.model_copy(update={"style": "success" if button is right else "secondary"})

    return tuple(row if isinstance(row, Menu) else tuple(map(styled, row)) for row in rows)


def _with_buttons(rows: tuple[Row, ...], buttons: list[Button]) -> tuple[Row, ...]:
    if len(rows) < _MOST_ROWS:
        return (*rows, tuple(buttons))
    assert not isinstance(rows[-1], Menu)
    return (*rows[:-1], (*rows[-1], *buttons))

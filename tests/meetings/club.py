"""A simulated server on which each command, press and pick is a step, and is checked."""

import sqlite3
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from tests.faults import at_once
from tests.meetings import shortcuts, sums
from tests.meetings.world import World, amounts, goods, parsed
from tests.server import Server, components_of, text_of

NAMES = ("Quilla", "Wendeth", "Xanthe", "Yorvik", "Mordaunt", "Mirabel")
"""The last two are moderators. No name is part of another word that the bot stores."""

NOTHING = Counter()
REVERSAL = None
"""In place of the goods that a step may make: an undo can bring back whatever was spent."""


@dataclass(eq=False)
class Question:
    """A preview that waits for its member."""

    member: Any
    message: Any
    check: Any
    """One of `previews`."""
    makes: Counter | None
    title: str

    @property
    def button(self):
        ids = [each["custom_id"] for each in components_of(self.message)]
        return next((each for each in ids if each.startswith("confirm.yes")), None)

    @property
    def draft_id(self):
        return int(self.button.partition(":")[2])

    @property
    def text(self):
        return text_of(self.message).replace("\\", "")


class Club(Server):
    near = 0.05

    def __init__(self, env, config_path):
        super().__init__(env, config_path)
        self.players = [self.member(name) for name in NAMES[:4]]
        self.moderators = [self.member(name, roles=[self.staff]) for name in NAMES[4:]]
        self.members = {each.id: each for each in (*self.players, *self.moderators)}
        self.questions = []
        self.imports = []
        self.offers = []
        self.backed_up = None
        self.erased_since_backup = set()
        self._at_imports = {}
        self.steps = []
        self.applied = Counter()
        self.connect()
        self.world = self.look()

    def connect(self):
        self.connection = sqlite3.connect(self.bot.db.path)
        self.connection.row_factory = sqlite3.Row

    def look(self):
        return World(self.connection, self.env.now().timestamp())

    @asynccontextmanager
    async def step(self, title, makes=NOTHING, *, changes=True):
        """`makes` is the most that the step may add to the server's goods, purses aside."""
        self.steps.append(title)
        self.env.backend.advance_clock(1)
        before = self.world
        before.now = self.env.now().timestamp()
        yield
        after = self.world = self.look()
        self.env.raise_errors()
        changed = set(after.differs(before))
        assert changes or not changed, f"That changed {changed}"
        if changed & {"profiles", "history"}:
            sums.check_sheets(after, self._at_imports)
            if makes is not REVERSAL:
                made = after.all_goods - before.all_goods - makes - _prizes(before, after)
                assert not made, f"{made} came from nowhere"
        if changed & {"ledger", "ratings", "seasons"}:
            sums.check_ladders(after)
        if changed & {"ledger", "matches", "cups", "pairings"}:
            sums.check_cups(after)

    async def run(self, member, command, makes=NOTHING, /, *, changes=True, **options):
        shown = {key: getattr(value, "name", value) for key, value in options.items()}
        async with self.step(f"{member.name}: /{command} {shown}", makes, changes=changes):
            answer = await member.slash(self.channel, command, **options)
            self._note(answer)
        return answer.response

    async def press(self, member, message, makes=NOTHING, *, changes=True, **button):
        async with self.step(f"{member.name} presses {button}", makes, changes=changes):
            answer = await member.click(message, **button)
            self._note(answer)
        return answer.response

    async def pick(self, member, message, value, *, changes=False, **menu):
        async with self.step(f"{member.name} picks {value}", changes=changes):
            answer = await member.select(message, [value], **menu)
            self._note(answer)
        return answer.response

    async def fill_in(self, member, message, label, /, **typed):
        """Open a form and send it."""
        async with self.step(f"{member.name} fills in {label}: {typed}", changes=False):
            answer = await member.click(message, label=label)
            if answer.modal:
                answer = await member.submit_modal(answer, typed)
            self._note(answer)
        return answer.response

    def _note(self, answer):
        said = answer.response
        self.steps[-1] += f" -> {said and (said.content or text_of(said))[:160]!r}"

    def question(self, member, message, title, check, makes=NOTHING):
        """Keep a message for a later press. Returns None if it asks nothing."""
        asked = Question(member, message, check, makes, title)
        if not (message and asked.button):
            return None
        self.questions.append(asked)
        return asked

    async def ask(self, member, command, check, makes=NOTHING, /, **options):
        """Run a command that asks first, and so must change nothing yet."""
        message = await self.run(member, command, changes=False, **options)
        return self.question(member, message, command, check, makes)

    async def confirm(self, question, twice=None):
        """Returns whether the act was applied. With `twice`, a `Random`, two presses race."""
        before, text, button = self.world, question.text, question.button
        draft_id, member = question.draft_id, question.member
        title = f"{member.name} confirms{' twice' * bool(twice)}: {text!r}"
        async with self.step(title, question.makes):
            if twice:
                answers = await self.race(twice, [(member, question.message, button)] * 2)
            else:
                answers = [await member.click(question.message, custom_id=button)]
            self._note(answers[0])
        after = self.world
        asked_again = "Nothing was done" in question.text and question.button != button
        applied = draft_id in before.drafts - after.drafts and not asked_again
        if not (asked_again and question.button):
            self.questions.remove(question)
        outcome = "applied" if applied else "asked again" if asked_again else "refused"
        self.applied[f"{question.title}: {outcome}"] += 1
        if not applied:
            assert not after.differs(before), (
                f"It was {outcome}, yet changed {after.differs(before)}"
            )
            return False
        if twice:
            assert sum("finished already" in text_of(answer) for answer in answers) == 1
        question.check(text, before, after)
        if question.title.startswith(("mod", "cup")):
            _check_impartial(member.id, before, after)
        return True

    async def confirm_together(self, rng, questions):
        """Either may overtake the other, so only the checks that every step has can apply."""
        async with self.step(f"Confirmed at once: {[each.text for each in questions]}", REVERSAL):
            await self.race(rng, [(q.member, q.message, q.button) for q in questions])
        self.questions = [each for each in self.questions if each.button]

    async def race(self, rng, presses):
        with shortcuts.database_trips(rng):
            async with at_once(self):
                answers = [await who.click(on, custom_id=button) for who, on, button in presses]
            await self.env.settle()
        return answers


def _prizes(before, after):
    """Of the battles that ended: the winners' purses, and what deleted fighters left at stake."""
    prizes, traced = Counter(), {row["id"] for row in after.profiles}
    for match_id, match in before.open.items():
        if match["game"] == "ki" and match_id not in after.open:
            prizes["money"] += sums.PURSE * (len(before.seated[match_id]) - 1)
            for seat in before.seated[match_id]:
                player = parsed(seat["player"])
                if player.get("character") not in traced:
                    prizes += goods(
                        amounts(player | {"dragonballs": player.get("dragonball_sets", ())})
                    )
    return prizes


def _check_impartial(moderator_id, before, after):
    for match in before.matches:
        if moderator_id in before.players(number := match["id"]):
            assert match in after.matches, f"It touched the moderator's own match {number}"
            assert after.entries.get(number) == before.entries.get(number)

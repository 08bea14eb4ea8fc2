"""Free-form keeps order, time, secrets and score. Its host knows the rules.

The engine sees only that a seat has answered or posted. What they wrote is in the input's notes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from rules.dice import Dice
from rules.freeform import counters, reading, rounds, rulings
from rules.freeform.content import LARGEST, MOST_PLAYERS, Content, Options, RoundSettings
from rules.freeform.narrator import Narrator
from rules.freeform.rounds import Result
from rules.freeform.state import Asked, Began, Counter, Event, Out, Posted, Revealed, State, Verdict
from rules.freeform.writing import Writing
from rules.game import Adjustable, Game, Outcome, Parsed, Player, Step, Voice
from rules.inputs import SECRET
from rules.intent import Chat, Intent, Order, ReadBack, Typed
from rules.typed import talk
from rules.values import Refused
from rules.words import clip

_HIDDEN = -1
"""Stands for the number of an answer's input, in a concealed state."""
_SHORT_QUESTION = 15
"""Words. A shorter message that ends in a question mark may be meant for the bot."""


class FreeForm(Game[Content, Options, Player, State, Event]):
    id = "freeform"
    title = "Free-form"
    seats = (2, MOST_PLAYERS)
    judged = cites = handles_absence = takes_back = True
    content_type, options_type, player_type, state_type = Content, Options, Player, State

    @property
    def sealed(self) -> bool:
        return self.options.mode == "sealed"

    @property
    def writing(self) -> Writing:
        return Writing(self.options.writing, self.notes)

    def choices(self, state: State) -> list[str]:
        return self.writing.choices(state.asked_by) if self.sealed else []

    def start(self, dice: Dice) -> Result:
        options, count = self.options, len(self.players)
        if options.teams and (len(options.teams) != count or len(set(options.teams)) < 2):
            raise Refused("The option teams needs a side for each player, and at least two sides.")
        settings = options.model_dump(include=set(RoundSettings.model_fields))
        settings["repeat"] |= not self.sealed
        state = State(
            RoundSettings(**settings),
            answers=(None,) * count,
            misses=(0,) * count,
            counters=tuple(
                Counter(n, 0, at, (at,) * count) for n, at in enumerate(options.counters)
            ),
            counters_made=len(options.counters),
        )
        if self.sealed and options.host_opens:
            return Step(state, (Began(),))
        return Step(rounds.opened(state), (Began(), Asked(0)))

    # What players send

    def parse(self, state: State, seat: int, text: str) -> Parsed:
        """`answer: Guard` or `post: I duck`. The bare word is the canonical input."""
        verb, colon, written = text.partition(":")
        if verb != (wanted := "answer" if self.sealed else "post"):
            raise Refused(f"A move in this match is written “{wanted}: …”.")
        return Parsed(verb, self.order(state, seat, written.strip()).notes if colon else {})

    def order(self, state: State, seat: int, text: str) -> Order:
        """Text that its author means as their answer or their post."""
        self.check_turn(state, seat)
        if not self.sealed:
            reading.check_post(text, self.options.min_words)
            return Order("post", {"post": text})
        if choices := self.choices(state):
            return Order("answer", {SECRET: reading.read_picks(text, choices, state.settings)})
        return Order("answer", {SECRET: reading.read_answer(text, self.content.answer_limit)})

    def intent(self, state: State, seat: int, typed: Typed) -> Intent:
        if self.sealed != (typed.place == "dm") or not (typed.addressed or typed.preview):
            return Chat()
        if self.sealed and self.choices(state):
            order = self.order(state, seat, typed.text)
            exact = talk.is_plain(typed.text) and not typed.preview
            return order if exact else ReadBack((f"Your answer: {order.notes[SECRET]}",), order)
        order = self.order(state, seat, typed.written or typed.text)
        if self.sealed:  # Any words could be an answer, and any could be chat.
            return ReadBack((f"Your answer in round {state.round}:", order.notes[SECRET]), order)
        asks = (
            typed.text.strip().endswith("?") and reading.count_words(typed.text) < _SHORT_QUESTION
        )
        if typed.preview or asks:
            return ReadBack((f"Your post: {clip(order.notes['post'], 300)}",), order)
        return order

    def own_words(self, state: State) -> list[str]:
        return self.choices(state)

    def check_turn(self, state: State, seat: int) -> None:
        if seat in state.out:
            raise Refused("You are out of this match.")
        if not state.is_open:
            raise Refused("No round is open. The match is waiting for its host.")
        if not self.sealed and seat != state.poster:
            raise Refused(f"It is {self.players[state.poster].name}'s turn to post.")

    def play(self, state: State, seat: int, do: str, dice: Dice) -> Result:
        self.check_turn(state, seat)
        if not self.sealed:
            after = rounds.passed_on(self.options, rounds.with_misses(state, 0))
            return Step(after, (Posted(seat),))
        answers = (*state.answers[:seat], self.input_number, *state.answers[seat + 1 :])
        return rounds.reveal_if_complete(self.options, replace(state, answers=answers))

    def judge(self, state: State, ruling: str, dice: Dice) -> Result:
        return rulings.apply(self.options, state, ruling, self.input_number)

    def expire(self, state: State, dice: Dice) -> Result:
        """No clock runs on the host, so only a referee can skip the host's turn."""
        if state.is_open:
            return (rounds.reveal if self.sealed else rounds.miss)(self.options, state)
        if rounds.is_last(self.options, state):
            return Step(rounds.ended(state, ()), (Verdict((), given=False),))
        return Step(rounds.opened(state))

    def forfeit(self, state: State, seat: int, dice: Dice) -> Result:
        if seat in state.out:
            raise Refused("That player is out of this match already.")
        return rounds.put_out(self.options, state, Out((seat,), gave_up=True))

    # The position

    def waiting(self, state: State) -> tuple[int, ...]:
        if not state.is_open:
            return ()
        if not self.sealed:
            return (state.poster,)
        return tuple(seat for seat in state.playing if not state.answers[seat])

    def is_timed(self, state: State) -> bool:
        return state.is_open

    def outcome(self, state: State) -> Outcome | None:
        return None if state.winners is None else Outcome(state.winners)

    def turn_label(self, state: State) -> str:
        if not state.round:
            return "Before round 1"
        if not state.is_open:
            return f"Round {state.round}" + ", judging" * (state.winners is None)
        post = "" if self.sealed else f", post {state.playing.index(state.poster) + 1}"
        return f"Round {state.round}{post}"

    def view(self, state: State, seat: int | None = None) -> dict[str, Any]:
        own = None if seat is None else state.answers[seat]
        return {
            "round": state.round,
            "waiting": list(self.waiting(state)),
            "out": list(state.out),
            "counters": {self.writing.counter(c): list(c.values) for c in state.counters},
            "chosen": self.writing.answer(own) if own else None,
        }

    def conceal(self, state: State, seat: int | None = None) -> State:
        answers = (n if other == seat else n and _HIDDEN for other, n in enumerate(state.answers))
        last = None if state.last and state.last.host_only else state.last
        return replace(state, answers=tuple(answers), last=last)

    def sides(self, state: State) -> tuple[tuple[int, ...], ...]:
        return rounds.sides(self.options, len(self.players))

    def in_play(self, state: State) -> tuple[int, ...]:
        return state.playing

    def narrator(self, voice: Voice) -> Narrator:
        return Narrator(self.players, self.writing, voice)

    def narrate(self, events: Sequence[Event], notes: Mapping[str, str], voice: Voice) -> list[str]:
        return [line for event in events for line in self.narrator(voice).tell(event, notes)]

    # Moderators and privacy

    def adjustables(self, state: State) -> list[Adjustable]:
        return [
            Adjustable(
                f"{seat}.{counter.id}",
                # The label is logged, where a counter's own name could not be erased.
                f"{player.name}'s counter {place}",
                counter.values[seat],
                -LARGEST,
                LARGEST,
            )
            for place, counter in enumerate(state.counters, 1)
            for seat, player in enumerate(self.players)
        ]

    def adjust(self, state: State, key: str, value: int, dice: Dice) -> Result:
        seat, counter_id = map(int, key.split("."))
        return counters.with_values(state, counters.find(state, counter_id), {seat: value})

    def cited(self, state: State) -> set[int]:
        shown = [number for _, number in state.last.answers] if state.last else []
        named = [counter.named_by for counter in state.counters]
        return {number for number in (state.asked_by, *state.answers, *shown, *named) if number}

    def disclosed(self, events: Sequence[Event]) -> list[int]:
        public = [e for e in events if isinstance(e, Revealed) and not e.host_only]
        return [number for shown in public for _, number in shown.answers if number]

    def clearing(self, seat: int) -> str:
        return f"clear {seat}"

    def may_take_back(self, before: State, after: State) -> bool:
        return not self.sealed

    # Computer players and simulation

    def computer_move(self, state: State, seat: int, strategy: str, rng: Random) -> str:
        if not self.sealed:
            return "post: " + " ".join(
                ["The computer has nothing to say."] * (self.options.min_words // 6 + 1)
            )
        choices, settings = self.choices(state), state.settings
        if not choices:
            return f"answer: {rng.randint(1, 9)}"
        draw = rng.choices if settings.duplicates else rng.sample
        return "answer: " + "\n".join(draw(choices, k=settings.pick))

    @classmethod
    def lineup(cls, content: Content, number: int, rng: Random) -> tuple[Options, list[Player]]:
        """Nobody judges a simulation, so its matches are draws."""
        setup = content.setups[number % len(content.setups)]
        options = setup.options().model_copy(update={"rounds": setup.rounds or 5})
        return options, [Player(name="Ann"), Player(name="Bob")]


GAME = FreeForm

"""The Ki battle board as a Battleboard game."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from rules.dice import Dice
from rules.game import Adjustable, Game, Outcome, Parsed, Step, Voice
from rules.intent import Intent, Order, Typed
from rules.ki import events as ev
from rules.ki import limits
from rules.ki.combat import aftermath, battle, order, rulings
from rules.ki.combat.setup import BattleSetup
from rules.ki.computer import builds, players
from rules.ki.content import Content
from rules.ki.lineup import Options, Player
from rules.ki.narrator import Narrator
from rules.ki.state import Choice, Ending, Fighter, State
from rules.ki.text import intent as reading
from rules.ki.text import joint, voices
from rules.ki.text.parse import (
    INTRO,
    Post,
    canonical_choice,
    offers_draw,
    read_choice,
    read_post,
    span,
)
from rules.ki.view import public_view
from rules.search.space import SearchSpace
from rules.values import Refused
from rules.words import fold, listed

KiStep = Step[State, ev.Event]


class Ki(Game[Content, Options, Player, State, ev.Event]):
    id = "ki"
    title = "Ki Battle"
    seats = (2, 12)
    strategies = players.STRATEGIES
    rules_version = 3
    handles_absence = True
    takes_back = True

    content_type = Content
    options_type = Options
    player_type = Player
    state_type = State

    @cached_property
    def setup(self) -> BattleSetup:
        return BattleSetup(self.content, self.options, self.players)

    @classmethod
    def check_house_rules(cls, content: Content) -> None:
        limits.check_house_rules(content)

    # Play

    def start(self, dice: Dice) -> KiStep:
        fighters = tuple(
            _newcomer(player, seat % 2 if player.side is None else player.side)
            for seat, player in enumerate(self.players)
        )
        if len({fighter.side for fighter in fighters}) < 2:
            raise Refused("A battle needs a fighter on side 0 and a fighter on side 1.")
        state, events = battle.begin_round(self.setup, State(fighters))
        return Step(state, tuple(events))

    def parse(self, state: State, seat: int, text: str) -> Parsed:
        if state.ending:
            choice, story = self._read_choice(state, seat, text)
            return Parsed(canonical_choice(choice), {INTRO: story} if story else {})
        if offers_draw(text):
            raise Refused("A draw is not a move. Offer or accept one with /match draw.")
        posts = self.read_posts(state, seat, text)
        if list(posts) == [seat]:
            return Parsed(posts[seat].do, posts[seat].notes)
        whole = joint.joined({s: Order(post.do, post.notes) for s, post in posts.items()})
        return Parsed(whole.do, whole.notes)

    def intent(self, state: State, seat: int, typed: Typed) -> Intent:
        def read(seat: int, typed: Typed) -> Intent:
            return reading.intent(self.setup, state, seat, typed, lambda: self.owed_by(state, seat))

        if self.players[seat].npc and typed.seats and not state.ending:
            return voices.intent(self.setup, state, seat, typed, read)
        return read(seat, typed)

    def movers(self, seat: int, do: str) -> tuple[int, ...]:
        return tuple(mover for mover, _ in self._split(seat, do))

    def _split(self, seat: int, do: str) -> list[tuple[int, str]]:
        return joint.split(seat, do) if self.players[seat].npc else [(seat, do)]

    def read_posts(self, state: State, seat: int, text: str) -> dict[int, Post]:
        """By seat. A member's character makes one post, and an NPC's may hold its allies' too."""
        posts: dict[int, Post] = {}
        for mover, part in self._split(seat, text):
            is_npc = mover < len(self.players) and self.players[mover].npc
            if mover in posts or not (mover == seat or is_npc):
                raise Refused("A post for several fighters names each once, and only NPCs.")
            posts[mover] = self.read_post(state, mover, part)
        return posts

    def read_post(self, state: State, seat: int, text: str) -> Post:
        return read_post(self.setup, state, seat, self.owed_by(state, seat), text)

    def owed_by(self, state: State, seat: int) -> range:
        """The moves that a seat must post now. Refuses anyone whose turn it is not."""
        self._check_fighting(state, seat)
        owed = order.owed(state)
        if seat not in owed:
            due = listed([f"{self.setup.name(s)} ({span(numbers)})" for s, numbers in owed.items()])
            raise Refused(f"Posts go in order, and it is not your turn. Next is {due}.")
        return owed[seat]

    def play(self, state: State, seat: int, do: str, dice: Dice) -> KiStep:
        if state.ending:
            choice, _ = self._read_choice(state, seat, do)
            state, events = aftermath.choose(self.setup, state, seat, choice)
            return Step(state, tuple(events))
        after, events = state, []
        for mover, post in self.read_posts(state, seat, do).items():
            after, posted = battle.post(after.changed(mover, missed=0), mover, dict(post.moves))
            events += posted
        return self._carry_on(state, after, events)

    def expire(self, state: State, dice: Dice) -> KiStep:
        if state.ending:
            state, spared = aftermath.spare_the_rest(state)
            return Step(state, tuple(spared))
        return self._carry_on(state, *battle.miss_deadline(self.setup, state))

    def forfeit(self, state: State, seat: int, dice: Dice) -> KiStep:
        if state.fighters[seat].status == "joining" and not state.ending:
            return Step(state.changed(seat, status="withdrew"), (ev.Did(seat, "withdraws"),), False)
        self._check_fighting(state, seat)
        return self._carry_on(state, battle.fell(state, seat), [ev.Did(seat, "forfeits")])

    def join(self, state: State, do: str, dice: Dice) -> KiStep:
        """`do` is "help seat N". An NPC is the game master's, and enters at once if it can."""
        npc = self.players[-1].npc
        if state.ending:
            raise Refused("The fighting is over, so there is no battle left to join.")
        if self.options.closed and not npc:
            raise Refused("This battle is closed to joiners.")
        said = re.fullmatch(r"help seat ?(\d\d?)", fold(do))
        if not said or int(said[1]) not in state.standing():
            raise Refused("To join, help a fighter who is still standing, as in “help seat 0”.")
        ally, seat = int(said[1]), len(state.fighters)
        side = state.fighters[ally].side
        joined = ev.Joined(seat, ally, battle.dishonourable(self.setup, state, side))
        state = replace(state, fighters=(*state.fighters, _newcomer(self.players[seat], side)))
        if npc and not any(fighter.posted for fighter in state.fighters):
            state, events = battle.begin_round(self.setup, state)
            return Step(state, (*[ev.Did(seat, "enters")] * (state.round == 1), *events))
        return Step(state, (joined,), new_turn=False)

    def _carry_on(self, before: State, state: State, events: list[ev.Event]) -> KiStep:
        state, more = battle.carry_on(self.setup, state)
        owed = order.owed(state)
        same_request = bool(owed) and not more and owed.items() <= order.owed(before).items()
        return Step(state, (*events, *more), new_turn=not same_request)

    def _check_fighting(self, state: State, seat: int) -> None:
        status = state.fighters[seat].status
        if state.ending:
            raise Refused("The fighting is over.")
        if status == "joining":
            raise Refused("You enter the battle when this round is over.")
        if status != "fighting":
            raise Refused("You are out of this battle.")

    def _read_choice(self, state: State, seat: int, text: str) -> tuple[Choice, str]:
        if seat not in aftermath.victors(state):
            raise Refused("The fighting is over, and only a victor who is standing has a say.")
        # A button's words are taken whole, since a prize may be called "Kill" or "Mr. Big - Jr".
        for choice in aftermath.choices(self.setup, state, seat):
            if canonical_choice(choice) == text:
                return choice, ""
        return read_choice(self.setup, state, seat, text)

    # The position

    def waiting(self, state: State) -> tuple[int, ...]:
        return aftermath.victors(state) if state.ending else tuple(order.owed(state))

    def outcome(self, state: State) -> Outcome | None:
        return Outcome(state.winners) if state.over else None

    def decided(self, state: State) -> Outcome | None:
        return Outcome(state.winners) if state.ending else None

    def turn_label(self, state: State) -> str:
        if state.ending:
            return f"After round {state.round}"
        return f"Round {state.round}, {span(max(order.owed(state).values(), key=len))}"

    def view(self, state: State, seat: int | None = None) -> dict[str, Any]:
        return public_view(self.setup, state)

    def keeps_secrets(self) -> bool:
        return bool(self.setup.secret)

    def sides(self, state: State) -> tuple[tuple[int, ...], ...]:
        return state.party(0), state.party(1)

    def in_play(self, state: State) -> tuple[int, ...]:
        return state.standing()

    def narrate(
        self, events: Sequence[ev.Event], notes: Mapping[str, str], voice: Voice
    ) -> list[str]:
        return Narrator(self.setup, voice).tell(events, notes)

    # Moderators and privacy

    def adjustables(self, state: State) -> list[Adjustable]:
        return [
            Adjustable(f"ki {s}", f"{self.setup.name(s)}'s ki", f.ki, 0, self.setup.full(s, f.form))
            for s, f in enumerate(state.fighters)
            if s in state.standing() and not (state.ending or self.setup.is_hidden(state, s))
        ]

    def adjust(self, state: State, key: str, value: int, dice: Dice) -> KiStep:
        seat = int(key.removeprefix("ki "))
        if value:
            return Step(state.changed(seat, ki=value), (ev.Adjusted(seat, value),), new_turn=False)
        events: list[ev.Event] = [ev.Adjusted(seat, 0), ev.Did(seat, "is knocked out")]
        return self._carry_on(state, battle.fell(state, seat), events)

    def judge(self, state: State, ruling: str, dice: Dice) -> KiStep:
        after, events = rulings.apply(self.setup, state, ruling)
        if state.ending:
            return Step(after, tuple(events), new_turn=False)
        return self._carry_on(state, after, events)

    def verdict(self, state: State, winners: tuple[int, ...], dice: Dice) -> KiStep:
        sides = {state.fighters[seat].side for seat in winners}
        if len(sides) > 1:
            raise Refused("The winners of a battle must all be on one side.")
        for seat, fighter in enumerate(state.fighters):
            # A verdict spares the loser, whatever a victor had chosen.
            if fighter.fate:
                state = state.changed(seat, status="down", fate=None, fate_by=None)
        ending = Ending("verdict", sides.pop() if sides else None)
        if winners and not replace(state, ending=ending).winners:
            raise Refused("Everyone on that side has fled, so it can't be given the win.")
        state, events = battle.end(self.setup, state, ending)
        return Step(state, tuple(events))

    def may_take_back(self, before: State, after: State) -> bool:
        """A damage report against hidden stats tells its reader something that they didn't know."""
        hidden = any(self.setup.is_hidden(before, seat) for seat in before.standing())
        return super().may_take_back(before, after) and not (hidden and after.round > before.round)

    def may_rewind(self, state: State) -> bool:
        return not state.over

    @classmethod
    def anonymous(cls, player: Player, seat: int) -> Player:
        plain = tuple(move.without_prose() for move in player.created_moves)
        return super().anonymous(player, seat).model_copy(update={"created_moves": plain})

    # Computer players and simulation

    def computer_move(self, state: State, seat: int, strategy: str, rng: Random) -> str:
        return players.computer_move(self.setup, state, seat, strategy, rng)

    @classmethod
    def lineup(cls, content: Content, number: int, rng: Random) -> tuple[Options, list[Player]]:
        """Equal fighters: new characters, who have both bought the same two plain moves."""
        for_sale = [m.name for m in content.moves if m.price is not None and not m.effects]
        moves = (*content.start.moves, *rng.sample(for_sale, min(2, len(for_sale))))
        stats = content.start.stats.model_dump()
        return Options(spar=True), [Player(name=name, moves=moves, **stats) for name in "AB"]

    @classmethod
    def search_spaces(cls, content: Content) -> list[SearchSpace]:
        return builds.spaces(content)

    def figures(self, state: State) -> dict[str, int | str]:
        return {"rounds": state.round, "ending": state.ending.how if state.ending else "none"}


def _newcomer(player: Player, side: int) -> Fighter:
    return Fighter(side, player.power - player.wounds, "joining")


GAME = Ki

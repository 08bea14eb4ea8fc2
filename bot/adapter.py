"""The interface between the referee and one game's Discord side.

docs/adding-a-game.md walks through it.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal

import discord

from bot.durations import DAY
from bot.hosting.sides import member_seat
from bot.markdown import DISCORD, bold, mention, timestamp
from bot.next_steps import command_button, find_command
from bot.posts import Button, Option, Post, Row, route_id
from data.db.database import Reader, Transaction
from data.match import Entrant, Match, Terms
from data.profiles import ProfileStore
from data.store.hosting import ArrangedSeat
from data.store.striking import Names
from rules.game import Player
from rules.intent import Order
from rules.run import AppliedInput, G
from rules.values import Frozen, Refused
from rules.words import listed

Place = Literal["dm", "board"] | None


@dataclass(frozen=True)
class Update(Generic[G]):
    """What one transaction did to a match: an input, and the computer's answers to it."""

    match: Match[G]
    """As it stands afterwards."""
    applied_inputs: Sequence[AppliedInput]
    replayed: bool = False

    @property
    def playable(self) -> bool:
        """Whether to tell readers how to move. In a replay, nobody can."""
        return not (self.replayed or self.match.over)

    @property
    def opened(self) -> bool:
        return any(applied.input is None for applied in self.applied_inputs)

    @property
    def ended(self) -> bool:
        """True in exactly one update of each match."""
        return bool(self.applied_inputs) and self.match.over

    @property
    def new_turn(self) -> bool:
        return any(applied.step.new_turn for applied in self.applied_inputs)

    @property
    def events(self) -> list[Any]:
        return [event for applied in self.applied_inputs for event in applied.step.events]

    @property
    def lines(self) -> list[str]:
        """The narrator's account, in Discord's markup."""
        return [
            line
            for applied in self.applied_inputs
            for line in applied.narrate(self.match.game, DISCORD)
        ]


@dataclass(frozen=True)
class Variant:
    """One way to play a cup."""

    name: str
    options: Frozen
    rated: bool = True
    about: str = ""
    """A plain sentence for the cup's card."""


@dataclass
class Effects:
    """What a correction changes and what it has to leave, as plain sentences."""

    changes: list[str] = field(default_factory=list)
    stays: list[str] = field(default_factory=list)
    matches: set[int] = field(default_factory=set)
    """Other matches whose stakes or spoils it changes. None may be the moderator's own."""

    def __add__(self, other: "Effects") -> "Effects":
        return Effects(
            self.changes + other.changes, self.stays + other.stays, self.matches | other.matches
        )


class GameAdapter(ABC, Generic[G]):
    game: type[G]
    emoji: ClassVar[str]
    colour: ClassVar[int]
    blurb: ClassVar[str]
    """One sentence for someone who has never played."""
    players_are: ClassVar[str] = "players"
    """What the game calls those who play it."""
    default_clock: ClassVar[int | None] = DAY
    idle_limit: ClassVar[int | None] = 3
    """The match pauses after this many turns in a row in which no member moved."""
    typed: ClassVar[Place | Literal["both"]] = None
    """Where `hear` listens. With "both", `typed_in` says which for each match."""
    preview_route: ClassVar[str] = "typed.post"
    """The route of a private preview's Post button."""
    contested: ClassVar[bool] = True
    """Whether seats play against each other, so that rematches, draws and ratings apply."""
    profile_store: ClassVar[ProfileStore[Any] | None] = None

    internal_options: ClassVar[tuple[str, ...]] = ()
    """Options that only the bot or a replay file sets. Members can type all the others."""

    rolls_dice = True

    def __init__(self, bot: Any) -> None:
        self.bot = bot
        """The `Battleboard`. It imports this module, so a subclass names the type."""

    def content_for(self, guild_id: int | None) -> Any:
        """This game's content on a server. A running match has its own, in `match.game`."""
        return self.bot.content.for_server(self.game.id, guild_id)

    # Messages

    @abstractmethod
    def board(self, update: Update[G]) -> Post:
        """What happened, the position, and the buttons for the open turn.

        With no inputs it is the position alone. The match may be over, even though the
        engine's state is not: a moderator can end it. Leave one of the five rows free.
        """

    def posts(self, update: Update[G]) -> list[Post]:
        """What the board is told. Each post costs a request.

        Posts and DMs are worded after the commit, and maybe after a restart, from the update alone.
        """
        return [self.board(update)] if update.new_turn or update.events else []

    async def illustrate(self, reader: Reader, update: Update[G], posts: list[Post]) -> list[Post]:
        """Add to `posts` what has to be read from the database, such as a portrait."""
        return posts

    def direct_messages(self, update: Update[G]) -> dict[int, Post]:
        """DMs, by seat."""
        return {}

    def dm_seats(self, update: Update[G]) -> Sequence[int]:
        """The seats that `direct_messages` may write to. This is asked while a move waits."""
        writes = type(self).direct_messages is not GameAdapter.direct_messages
        return range(len(update.match.seats)) if writes else ()

    def prompt(self, match: Match[G]) -> str:
        """The line above the board. Those it mentions are pinged when their turn opens."""
        who = listed([mention(user_id) for user_id in match.awaited_members])
        clock = f"The clock runs out {timestamp(match.deadline)}." if match.deadline else ""
        return f"Your move, {who}. {clock}".strip() if who else clock

    def result(self, match: Match[G]) -> str:
        """The line above the last post of a match that has a result."""
        winners = match.run.outcome.winners if match.run.outcome else ()
        names = listed([bold(match.game.players[seat].name) for seat in winners])
        return f"🏆 {names} win{'s' * (len(winners) == 1)}!" if winners else "🤝 It's a draw."

    def heading(self, match: Match[G]) -> str:
        """Plain text that names the match in threads, lists and menus."""
        return " vs ".join(player.name for player in match.game.players)

    def describe(self, terms: Terms) -> list[str]:
        """Lines about the options, for a challenge."""
        return []

    def checked_options(self, guild_id: int, options: Any) -> Frozen:
        """Options that a member typed, as the content spells them. Refuses unplayable ones."""
        checked: Frozen = options
        return checked

    def favours_a_seat(self, options: Any) -> bool:
        """Whether these options make a match unfair, and so unrated."""
        return False

    @abstractmethod
    def rules(self, guild_id: int | None) -> Post:
        """The game on one screen, with a server's own numbers."""

    def rules_of(self, match: Match[G]) -> Post:
        """The same screen with a match's own numbers, which later house rules leave alone."""
        return self.rules(match.terms.guild_id)

    async def review_rules(self, guild_id: int, user_id: int, old: Any, new: Any) -> list[str]:
        """Notes for the preview of new house rules, from what the server holds. It may refuse."""
        return []

    # Next steps

    def play_buttons(self) -> list[Button]:
        """The ways to start a match, for /help. By default they follow from the game's commands."""
        game = self.game.id
        practice = Button(label="Practice", id=route_id("help.practice", game), style="primary")
        buttons = [practice] if self._commands(practice="", start="") else []
        buttons += self._commands(challenge="Challenge", lobby="Free-for-all", start="Start")
        return buttons + [command_button("Host", "host", game=game)] * self.contested

    def own_buttons(self) -> list[Button]:
        """Up to five ways to what a member keeps between matches, for /help."""
        noun = self.profile_store.noun if self.profile_store else ""
        return self._commands(create="Create", list=f"My {noun}s")

    def offers_rematch(self, match: Match[G]) -> bool:
        """False where the players could not start such a match by themselves."""
        return self.contested and not match.game.judged

    def closing_buttons(self, match: Match[G]) -> list[Button]:
        """Up to four, for a match's last post."""
        return [
            command_button("Story", "match story", match=match.id),
            command_button("Replay", "match replay", match=match.id),
        ]

    def _commands(self, **labels: str) -> list[Button]:
        """A button for each of these commands that the game has."""
        names = {f"{self.game.id} {name}": label for name, label in labels.items()}
        return [command_button(names[n], n) for n in names if find_command(self.bot.tree, n)]

    # Seats

    @abstractmethod
    async def practice(self, interaction: discord.Interaction[Any]) -> None:
        """Start a match for a newcomer at once, asking nothing."""

    async def offers(self, terms: Terms, user_id: int) -> list[Option]:
        """What someone who accepts a challenge could bring. Each value is an entrant's `ref`.

        With several, they are asked to pick. With none, their `ref` is None.
        """
        return []

    async def player(self, reader: Reader, terms: Terms, entrant: Entrant, seat: int) -> Player:
        """What an entrant brings, as it is now. Raise `Refused` if they may not play.

        Called when they enter, and again in the transaction that starts the match.
        """
        player: Player = self.game.player_type(name=entrant.name)
        return player

    def strength(self, player: Any) -> str:
        """Plain text for a challenge's card, where what members bring can be unequal."""
        return ""

    def evenly_matched(self, terms: Terms, first: Any, second: Any, *, by_name: bool) -> bool:
        """Whether the players of two open challenges may be paired without asking.

        `by_name` says that each has challenged the other. By default only rated ones are paired:
        options that favour a seat make a match unrated.
        """
        return terms.rated

    async def check_invited(
        self, reader: Reader, terms: Terms, host: Entrant, user_id: int
    ) -> None:
        """Refuse to ping a member who could not accept."""
        return

    def rematch_options(self, match: Match[G], seat: int) -> Frozen:
        """The options of a rematch asked for from `seat`, whose player will then have seat 0."""
        options: Frozen = match.game.options
        return options

    def typed_in(self, match: Match[G]) -> Place:
        """Where this match takes typed moves."""
        assert self.typed != "both"
        return self.typed

    async def hear(self, message: discord.Message, matches: list[Match[G]]) -> None:
        """A typed message, live or caught up, with the open matches that it may be meant for.

        Pass each match's `turn` on, so that an old message can't land in a later turn.
        """
        return

    def preview(
        self, match: Match[G], user_id: int, order: Order | None, plain: Post, draft_id: int
    ) -> tuple[Post, list[Button]]:
        """A private read-back, and any buttons to go after Post and Cancel.

        `plain` lists the moves. `order` is None while one of them is still to be picked.
        """
        return plain, []

    # Hosted matches

    async def hosted_options(
        self, interaction: discord.Interaction[Any], extras: Mapping[str, str]
    ) -> Frozen:
        """The options that `/host` starts from, before those that the host has typed.

        `extras` holds the options of the command that belong to one game, by name.
        """
        if extras:
            raise Refused(f"{self.game.title} has no use for {listed(list(extras))}.")
        options: Frozen = self.game.options_type()
        return options

    def hosted_terms(self, terms: Terms, *, by_moderator: bool) -> Terms:
        """Refuse what this host may not choose, and unrate what should not count."""
        return terms

    async def read_entry(
        self, interaction: discord.Interaction[Any], terms: Terms, entry: str
    ) -> list[ArrangedSeat]:
        """The seats that one entry of `sides` names. Their side and members' names come later."""
        assert interaction.guild
        return [await member_seat(interaction.guild, entry)]

    def terms_for_sides(self, terms: Terms, seats: Sequence[ArrangedSeat]) -> Terms:
        """Put the teams into the options, or refuse them. Called again after a replacement."""
        if len({seat.side for seat in seats}) < len(seats):
            raise Refused(f"{self.game.title} has no teams here. Put vs between all the players.")
        return terms

    def seat_role(self, seat: int) -> str:
        """A few plain words for a seat that the rules treat differently."""
        return ""

    def host_controls(self, match: Match[G], user_id: int) -> tuple[Row, ...]:
        """Up to two rows for the referee's panel. Their routes must check who presses them."""
        return ()

    # Cups and ladders

    def cup_variants(self, guild_id: int) -> list[Variant]:
        """The ways to play a cup, with the default first."""
        return [Variant("standard", self.game.options_type())]

    async def cup_terms(self, reader: Reader, terms: Terms, entrants: list[Entrant]) -> Terms:
        """Terms on which these entrants can play at once, where the cup's own would block one."""
        return terms

    def rankings_button(self) -> Button | None:
        """Leads from the game's ladder to rankings of its own."""
        return None

    # What outlives a match

    async def record(self, tx: Transaction, update: Update[G]) -> list[Post]:
        """Save what outlives the match, in the update's own transaction.

        Raising `Refused` undoes the input. Returned posts follow the board's.
        """
        return []

    async def correct(
        self, tx: Transaction, match: Match[G], winners: tuple[int, ...] | None
    ) -> Effects:
        """Make what `record` saved follow a new result: winning seats, () a draw or None void."""
        return Effects()

    async def gains(self, reader: Reader | None, match: Match[G]) -> list[str]:
        """Lines on what the players gained, to end a story. A replay file has no `reader`."""
        return []

    async def remove_profile(self, tx: Transaction, profile_id: int) -> None:
        """Delete one of `profile_store`'s profiles, and whatever else refers to it."""
        if self.profile_store:
            await self.profile_store.delete(tx, profile_id)

    async def export_member(self, reader: Reader, user_id: int) -> dict[str, Any]:
        """What this game stores about a member, apart from matches and profiles."""
        return {}

    async def strike_names(self, tx: Transaction, names: Names) -> None:
        """Take a member who is being erased out of what this game stores about others."""
        return

    async def erase_member(self, tx: Transaction, user_id: int) -> None:
        """Delete what `export_member` finds."""
        return


AnyAdapter = GameAdapter[Any]

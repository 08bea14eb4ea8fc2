"""How the referee runs Free-form."""

from collections.abc import Mapping, Sequence
from typing import Any

import discord

from bot.adapter import GameAdapter, Place, Update
from bot.client import Battleboard, Interaction
from bot.markdown import mention, timestamp
from bot.moderation import conflicts
from bot.next_steps import command_button
from bot.posts import Button, Post, Row, Section
from cogs.base import guild_id_of
from cogs.freeform import messages, typed
from cogs.freeform.finding import find_setup
from cogs.freeform.messages import FreeMatch
from cogs.matches.starting import agree_terms, computer, start_now
from data.db.database import Reader, Transaction
from data.freeform import setups
from data.match import Terms
from data.store.hosting import ArrangedSeat
from data.store.outbox import About, Lane
from rules.freeform import rounds
from rules.freeform.content import Options, fault_in
from rules.freeform.game import FreeForm
from rules.freeform.state import Revealed
from rules.values import Refused, is_blank
from rules.words import listed

PLAYING_HOST = "A host who plays can't be the only one to see the answers."


class FreeFormAdapter(GameAdapter[FreeForm]):
    bot: Battleboard
    game = FreeForm
    emoji = "🎭"
    colour = 0x14B8A6
    blurb = "A game of your own: the host judges, and the bot keeps order, time, secrets and score."
    typed = "both"
    idle_limit = None  # Its own rules stop a match that nobody plays.
    internal_options = ("host_opens", "teams", "counters", "writing")

    def typed_in(self, match: FreeMatch) -> Place:
        return "dm" if match.game.sealed else "board"

    # Messages

    def board(self, update: Update[FreeForm]) -> Post:
        return messages.board(update)

    def dm_seats(self, update: Update[FreeForm]) -> tuple[int, ...]:
        match = update.match
        invites = match.game.sealed and update.new_turn and match.awaited_members
        return match.run.waiting if invites else ()

    def direct_messages(self, update: Update[FreeForm]) -> dict[int, Post]:
        match = update.match
        post = messages.invitation(match).but(colour=self.colour)
        if match.deadline:
            post = post.but(content=f"{post.content} It ends {timestamp(match.deadline)}.")
        return dict.fromkeys(self.dm_seats(update), post)

    def prompt(self, match: FreeMatch) -> str:
        host = match.terms.arranger_id
        if match.state.is_open:
            return super().prompt(match)
        if host is None:
            return "This match has no host. A moderator can take over."
        if rounds.is_last(match.game.options, match.state):
            return f"That was the last round. Your verdict, {mention(host)}."
        return f"Over to the host, {mention(host)}."

    def heading(self, match: FreeMatch) -> str:
        names = [player.name for player in match.game.players]
        if len(names) > 4:
            return f"{', '.join(names[:3])} and {len(names) - 3} others"
        return " vs ".join(listed([names[n] for n in s]) for s in match.game.sides(match.state))

    def describe(self, terms: Terms) -> list[str]:
        return messages.summary(Options.model_validate(terms.options))

    def rules(self, guild_id: int | None) -> Post:
        return messages.rules(self.content_for(guild_id)).but(colour=self.colour)

    def rules_of(self, match: FreeMatch) -> Post:
        sealed, ordered, _ = messages.rules(match.game.content).sections
        how: Section = sealed if match.game.sealed else ordered
        text = "\n".join(messages.summary(match.game.options))
        return Post(title=match.game.title, text=text, sections=(how,), colour=self.colour)

    # Starting

    def play_buttons(self) -> list[Button]:
        return [*super().play_buttons(), command_button("Host a set-up", "freeform host")]

    def own_buttons(self) -> list[Button]:
        return [command_button("Save a set-up", "freeform save")]

    async def practice(self, interaction: Interaction) -> None:
        """The member plays the computer, and judges too."""
        options = self.content_for(interaction.guild_id).setups[0].options()
        options = options.model_copy(update={"host_only": False})
        terms = await agree_terms(interaction, self.game.id, options)
        terms = terms.model_copy(update={"arranger_id": interaction.user.id})
        await start_now(interaction, terms, [computer("random")])

    async def hosted_options(self, interaction: Interaction, extras: Mapping[str, str]) -> Options:
        foreign = {key: extras[key] for key in extras if key not in ("setup", "mode", "prompt")}
        await super().hosted_options(interaction, foreign)
        options = Options(host_opens=True)
        if name := extras.get("setup"):
            options = (await find_setup(self.bot, guild_id_of(interaction), name)).setup.options()
        changes: dict[str, Any] = {"mode": extras.get("mode", options.mode)}
        if not is_blank(prompt := extras.get("prompt", "").strip()):
            changes |= {"writing": options.writing | {"prompt": prompt}, "host_opens": False}
        return Options.model_validate(options.model_dump() | changes)

    def checked_options(self, guild_id: int, options: Options) -> Options:
        usual = Options().model_dump()
        for_sealed = ("pick", "duplicates", "full_clock", "host_only")
        foreign = ("min_words", "misses") if options.mode == "sealed" else for_sealed
        if unused := [name for name in foreign if getattr(options, name) != usual[name]]:
            raise Refused(f"In {options.mode} mode there is no use for {listed(unused)}.")
        choices = options.writing.get("choices", "").splitlines()
        if not options.host_opens and (fault := fault_in(choices, options)):
            raise Refused(f"With those options, {fault}.")
        return options

    def terms_for_sides(self, terms: Terms, seats: Sequence[ArrangedSeat]) -> Terms:
        if terms.options["host_only"] and terms.arranger_id in [seat.user_id for seat in seats]:
            raise Refused(PLAYING_HOST)
        teams = [seat.side for seat in seats]
        allies = teams if len(set(teams)) < len(teams) else []
        return terms.model_copy(update={"options": terms.options | {"teams": allies}})

    def host_controls(self, match: FreeMatch, user_id: int) -> tuple[Row, ...]:
        return ((messages.desk_button(match),),) if user_id == match.terms.arranger_id else ()

    async def hear(self, message: discord.Message, matches: list[FreeMatch]) -> None:
        await typed.hear(self.bot, message, matches)

    # What outlives a match

    async def record(self, tx: Transaction, update: Update[FreeForm]) -> list[Post]:
        """Send the host the answers that are for them alone, unless they have since been seated."""
        match, host = update.match, update.match.terms.arranger_id
        for event in update.events:
            private = isinstance(event, Revealed) and event.host_only
            if private and host and not await conflicts.own_matches(tx, host, [match.id]):
                post = messages.hosts_copy(match, event).but(colour=self.colour)
                self.bot.outbox.queue(tx, Lane("dm", host), post, About((match.id,)))
        return []

    async def export_member(self, reader: Reader, user_id: int) -> dict[str, Any]:
        saved = await setups.export(reader, user_id)
        return {"setups": saved} if saved else {}

    async def erase_member(self, tx: Transaction, user_id: int) -> None:
        setups.erase(tx, user_id)

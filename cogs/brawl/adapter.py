"""How the referee runs Brawl: what is posted, and who brings which fighter."""

from bot.adapter import GameAdapter, Update
from bot.client import Battleboard, Interaction
from bot.posts import Option, Post
from cogs.brawl import cards, messages, roster
from cogs.brawl.messages import BrawlMatch
from cogs.matches.starting import agree_terms, computer, start_now
from cogs.profiles import profile_label
from data.db.database import Reader
from data.match import Entrant, Terms
from data.profiles import id_in
from rules.brawl.content import Options
from rules.brawl.game import Brawl
from rules.brawl.profile import Fighter
from rules.values import Refused
from rules.words import clip, listed


class BrawlAdapter(GameAdapter[Brawl]):
    bot: Battleboard
    game = Brawl
    emoji = "🎮"
    colour = cards.COLOUR
    blurb = "Video-game characters trade dice rolls, one click a turn, until one is left standing."
    internal_options = ("first",)
    idle_limit = None  # Missed turns end in a forfeit instead.
    profile_store = roster.PROFILES

    def board(self, update: Update[Brawl]) -> Post:
        return messages.board(update)

    def result(self, match: BrawlMatch) -> str:
        winners = match.run.outcome.winners if match.run.outcome else ()
        if len(winners) != 1:
            return super().result(match)
        return f"🏆 {messages.billing(match, winners[0])} wins!"

    def heading(self, match: BrawlMatch) -> str:
        names = [clip(name, 40) for name in match.game.names]
        return " vs ".join(names) if len(names) == 2 else listed(names)

    def rules(self, guild_id: int | None) -> Post:
        return cards.rules(self.content_for(guild_id).numbers)

    def rules_of(self, match: BrawlMatch) -> Post:
        return cards.rules(match.game.content.numbers)

    async def practice(
        self,
        interaction: Interaction,
        fighter: str | None = None,
        against: str | None = None,
        level: str = "easy",
        clock: str | None = None,
    ) -> None:
        terms = await agree_terms(interaction, "brawl", Options(), clock)
        own = await roster.ref_to_play(interaction, fighter)
        if against is None:
            rival = roster.any_ready_made(self.bot, terms.guild_id, but=own)
        elif not (rival := roster.find_ready_made(self.bot, against, terms.guild_id) or ""):
            names = listed(
                [found.name for found in roster.ready_made(self.bot, terms.guild_id).values()], "or"
            )
            raise Refused(f"The computer plays a ready-made fighter: {names}.")
        await start_now(interaction, terms, [computer(messages.LEVELS[level], rival)], ref=own)
        await roster.tell_if_lent(interaction, fighter, own)

    async def offers(self, terms: Terms, user_id: int) -> list[Option]:
        """A member's own profiles, so that with just one they are in at a click."""
        owned = await roster.PROFILES.owned(self.bot.db.read, terms.guild_id, user_id)
        labelled = [(p.ref, profile_label(p.id, p.body.name), p.body) for p in owned] or [
            (ref, label, roster.ready_made(self.bot, terms.guild_id)[ref])
            for ref, label in roster.ready_labels(self.bot, terms.guild_id).items()
        ]
        return [
            Option(label=label, value=ref, description=cards.summary(fighter))
            for ref, label, fighter in labelled
        ]

    async def player(self, reader: Reader, terms: Terms, entrant: Entrant, seat: int) -> Fighter:
        """The match keeps this copy, so later edits to the profile don't reach it."""
        if fighter := roster.ready_made(self.bot, terms.guild_id).get(entrant.ref or ""):
            return fighter
        if entrant.ref and id_in(entrant.ref) is None:
            raise Refused(
                f"This server's rules no longer have {entrant.ref.removeprefix('ready:')}. "
                "Start again with another fighter: see /brawl list."
            )
        saved = await roster.PROFILES.get(reader, id_in(entrant.ref) or 0)
        if saved and (saved.guild_id, saved.owner_id) == (terms.guild_id, entrant.user_id):
            return saved.body
        raise Refused("That fighter is no longer there. Start again with another: see /brawl list.")

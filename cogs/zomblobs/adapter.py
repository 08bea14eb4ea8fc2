"""How the referee runs Zomblobs."""

from bot import chance
from bot.adapter import Effects, GameAdapter, Update, Variant
from bot.client import Battleboard, Interaction
from bot.markdown import escape
from bot.next_steps import command_button
from bot.posts import Button, Option, Post
from cogs.matches.starting import agree_terms, computer, start_now
from cogs.zomblobs import messages, saved_armies
from cogs.zomblobs.saved_armies import ARMIES
from data.db.database import Reader, Transaction
from data.match import Entrant, Match, Terms
from data.profiles import PER_MEMBER
from rules.values import Refused
from rules.words import counted, fold, listed
from rules.zomblobs.armies import budget_for, fits, unit_names
from rules.zomblobs.content import SIZES, Army, Content, Options, Player
from rules.zomblobs.game import Zomblobs
from rules.zomblobs.removed import can_field


class ZomblobsAdapter(GameAdapter[Zomblobs]):
    bot: Battleboard
    game = Zomblobs
    emoji = "🦠"
    colour = 0x65A30D
    blurb = "A skirmish on hexes: flank with your blobs, mind their Heat, and absorb the fallen."
    internal_options = ("practice", "first")
    profile_store = ARMIES

    def board(self, update: Update[Zomblobs]) -> Post:
        return messages.board(update)

    def posts(self, update: Update[Zomblobs]) -> list[Post]:
        """One for each activation, so that the computer's moves can be followed too."""
        match, posts, first = update.match, [], 0
        for last, applied in enumerate(update.applied_inputs[:-1], 1):
            if applied.step.events and not applied.step.state.attack:
                posts.append(messages.passing(Update(match, update.applied_inputs[first:last])))
                first = last
        rest = Update(match, update.applied_inputs[first:])
        return [*posts, self.board(rest)] if posts or rest.new_turn or rest.events else []

    def describe(self, terms: Terms) -> list[str]:
        options, content = Options.model_validate(terms.options), self.content_for(terms.guild_id)
        mine, theirs = (budget_for(content, options, seat) for seat in (0, 1))
        lines = [
            f"**Size:** {options.size}, "
            f"up to {counted(content.muster(options.size).units, 'unit')} a side",
            f"**Map:** {escape(options.map or content.maps[0].name)}",
            f"**Value budget:** {mine}"
            + (f" for the first player, {theirs} for the second" if options.handicap else " each"),
        ]
        if options.campaign:
            lines.append("**Campaign:** armies bring and keep their absorbed Actions")
        if options.defenders_roll:
            lines.append("**Defenders roll** their own dice")
        return lines

    def checked_options(self, guild_id: int, options: Options) -> Options:
        content: Content = self.content_for(guild_id)
        options = options.model_copy(update={"map": content.map_named(options.map).name})
        teams = [Army(breed=breed.name) for breed in content.breeds]
        weaker = 0 if options.handicap > 0 else 1
        if not any(fits(content, options, team, weaker) for team in teams):
            raise Refused("That budget and handicap leave one side too little for any unit.")
        return options

    def favours_a_seat(self, options: Options) -> bool:
        return bool(options.handicap)

    def own_buttons(self) -> list[Button]:
        return [
            command_button("My armies", "zomblobs army"),
            command_button("Unit cards", "zomblobs card"),
        ]

    def rules(self, guild_id: int | None) -> Post:
        return messages.rules(self.content_for(guild_id)).but(colour=self.colour)

    def rules_of(self, match: Match[Zomblobs]) -> Post:
        return messages.rules(match.game.content).but(colour=self.colour)

    async def practice(self, interaction: Interaction) -> None:
        await self.play_computer(interaction, Options(), self.any_breed(interaction.guild_id))

    async def play_computer(
        self,
        interaction: Interaction,
        options: Options,
        ref: str,
        against: str | None = None,
        strategy: str = "tactical",
        clock: str | None = None,
    ) -> None:
        options = options.model_copy(update={"practice": True})
        terms = await agree_terms(interaction, "zomblobs", options, clock)
        rival = computer(strategy, against or self.any_breed(terms.guild_id, but=ref))
        await start_now(interaction, terms, [rival], ref=ref)

    def any_breed(self, guild_id: int | None, but: str | None = None) -> str:
        content: Content = self.content_for(guild_id)
        return chance.source.choice([breed.name for breed in content.breeds if breed.name != but])

    async def offers(self, terms: Terms, user_id: int) -> list[Option]:
        options, content = Options.model_validate(terms.options), self.content_for(terms.guild_id)
        _check_map(content, options)
        teams = [
            Option(label=f"{breed.name} team", value=breed.name, description=breed.style or None)
            for breed in content.breeds
            if fits(content, options, Army(breed=breed.name), 1)
        ]
        saved = [
            Option(
                label=army.body.name,
                value=army.ref,
                description=listed(unit_names(army.body.units)),
            )
            for army in await ARMIES.owned(self.bot.db.read, terms.guild_id, user_id)
            if can_field(content, options, army.body, 1)
        ]
        # If the menu can't hold them all, a member with that many armies wants their own.
        return [*saved, *teams][:PER_MEMBER]

    async def player(self, reader: Reader, terms: Terms, entrant: Entrant, seat: int) -> Player:
        options, content = Options.model_validate(terms.options), self.content_for(terms.guild_id)
        _check_map(content, options)
        return await saved_armies.brought(reader, content, options, terms.guild_id, entrant, seat)

    def rematch_options(self, match: Match[Zomblobs], seat: int) -> Options:
        options = match.game.options
        return options.model_copy(update={"handicap": -options.handicap}) if seat else options

    def cup_variants(self, guild_id: int) -> list[Variant]:
        return [Variant(name=f"{size} battles", options=Options(size=size)) for size in SIZES]

    async def correct(
        self, tx: Transaction, match: Match[Zomblobs], winners: tuple[int, ...] | None
    ) -> Effects:
        stays = ["Armies keep the Actions that they absorbed."]
        return Effects(stays=stays if match.game.options.campaign else [])

    async def record(self, tx: Transaction, update: Update[Zomblobs]) -> list[Post]:
        match = update.match
        counts = match.run.ending is None or match.run.ending.end == "verdict"
        if not (update.ended and counts and match.game.options.campaign):
            return []
        lines = [line for seat in (0, 1) if (line := await saved_armies.send_home(tx, match, seat))]
        return [Post(content="\n".join(["🧬 **Campaign**", *lines]))] if lines else []


def _check_map(content: Content, options: Options) -> None:
    """A challenge or a rematch can outlive its map."""
    if options.map and fold(options.map) not in (fold(ground.name) for ground in content.maps):
        raise Refused(
            f"This server's rules no longer have the map {options.map}. "
            "Start a new match on another."
        )

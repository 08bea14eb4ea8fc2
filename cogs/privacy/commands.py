"""/privacy."""

from bot import confirm, privacy
from bot.answers import reply, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.next_steps import command_button
from bot.posts import Post
from bot.routing import command, route
from cogs.base import Cog
from data.db.database import Transaction
from data.store import matches
from rules.values import Refused

POLICY = Post(
    title="What Battleboard stores",
    text="- Your Discord id, and your name as it was in each match\n"
    "- Your moves and rolls, with any narration or answers that you wrote\n"
    "- The matches that you host, and what you write for them\n"
    "- Your profiles, characters and armies, with their portraits and histories\n"
    "- Your open challenges and offers, and forms that you have not finished\n"
    "- Your ratings, results, cup entries and holidays, and how you want to be reminded\n"
    "- Moderators' acts on you or your matches\n\n"
    "It is used only to run the games, and stays with whoever runs "
    "this bot. Nothing is sold or shared.\n\n"
    "`/privacy export` sends you a copy, and `/privacy delete` deletes it. "
    "To report a problem, tell this server's moderators.",
    rows=(
        (
            command_button("Get a copy", "privacy export"),
            command_button("Delete it…", "privacy delete"),
        ),
    ),
)


class DeleteData(Confirmable):
    kind = "delete my data"
    for_moderators = False

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, user = interaction.client, interaction.user
        names = {user.name, user.display_name, user.global_name or ""}

        async def confirmed(tx: Transaction) -> None:
            # A game master who only voices others has no match to forfeit.
            found = await matches.open_for(tx, user.id)
            playing = [match.id for match in found if match.own_seat(user.id) is not None]
            await consent.require(tx, _question(len(playing)), "Delete my data", playing)

        await privacy.erase(bot, user.id, names, interaction.guild_id, confirmed)
        await update(interaction, "Your data is deleted. You are welcome to play again any time.")


def _question(playing: int) -> str:
    lines = [
        "**Delete your data on every server?** This can't be undone.",
        "- Your profiles, characters, armies and narration are deleted.",
        "- You become anonymous in your matches, cups and ladders, and play no more in any cup.",
        f"- You forfeit {playing} open match{'es' * (playing > 1)}." if playing else "",
        "- A ban that is still running stays, and so do messages already posted on Discord.",
    ]
    return "\n".join(filter(None, lines))


class Privacy(Cog):
    @command("policy", "Read what Battleboard stores, and why")
    async def policy(self, interaction: Interaction) -> None:
        await reply(interaction, POLICY)

    @command("export", "Get a copy of everything stored about you")
    async def export(self, interaction: Interaction) -> None:
        files = await privacy.export(self.bot, interaction.user.id)
        said = "Your data from every server. Moves in open matches are left out until they end."
        for number, file in enumerate(files):
            await reply(interaction, Post(content="" if number else said, file=file))

    @command("delete", "Delete everything stored about you, on every server")
    async def delete(self, interaction: Interaction) -> None:
        await confirm.ask(interaction, DeleteData())

    @route("privacy.delete")
    async def ask_again(self, interaction: Interaction, user_id: int) -> None:
        """The button of a question that version 0.2.0 put."""
        if user_id != interaction.user.id:
            raise Refused("That question was for someone else.")
        await confirm.ask(interaction, DeleteData(), in_place=True)

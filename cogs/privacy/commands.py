"""/privacy."""

from bot import privacy
from bot.answers import reply, update
from bot.client import Interaction
from bot.posts import Post, route_id
from bot.routing import command, route
from cogs.base import Cog, confirmation
from data.store import matches
from rules.values import Refused

POLICY = Post(
    title="What Battleboard stores",
    text="- Your Discord id, and your name as it was in each match\n"
    "- Your moves, with any narration that you wrote\n"
    "- Your profiles, characters and armies, and forms that you have not finished\n"
    "- Your ratings, results, cup entries and holidays, and how you want to be reminded\n"
    "- Moderators' acts on you or your matches\n\n"
    "It is used only to run the games, and stays in one file on the computer of whoever hosts "
    "this bot. Nothing is sold or shared.\n\n"
    "`/privacy export` sends you a copy, and `/privacy delete` deletes it. "
    "To report a problem, tell this server's moderators.",
)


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
        playing = len(await matches.open_for(self.bot.db.read, interaction.user.id))
        lines = [
            "**Delete your data on every server?** This can't be undone.",
            "- Your profiles, characters, armies, ratings and narration are deleted.",
            "- You become anonymous in the matches that you played, and leave any cup.",
            f"- You forfeit {playing} open match{'es' * (playing > 1)}." if playing else "",
            "- A ban that is still running stays, and so do messages already posted on Discord.",
        ]
        confirm_id = route_id("privacy.delete", interaction.user.id)
        question = "\n".join(filter(None, lines))
        await reply(interaction, confirmation(question, "Delete my data", confirm_id))

    @route("privacy.delete")
    async def confirm_delete(self, interaction: Interaction, user_id: int) -> None:
        if user_id != interaction.user.id:
            raise Refused("That question was for someone else.")
        user = interaction.user
        await privacy.erase(
            self.bot, user_id, {user.name, user.display_name, user.global_name or ""}
        )
        await update(interaction, "Your data is deleted. You are welcome to play again any time.")

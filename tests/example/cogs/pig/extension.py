from PIL import Image

from bot.markdown import bold
from bot.pictures import Scene
from bot.posts import Post
from cogs.simple import SimpleAdapter
from data.match import Match
from rules.pig.game import Pig


class Track(Scene):
    kind = "pig"
    scores: tuple[int, int]
    goal: int

    def draw(self) -> Image.Image:
        image = Image.new("RGB", (400, 100), "#222")
        for seat, score in enumerate(self.scores):
            image.paste("pink", (0, 10 + 45 * seat, 400 * score // self.goal, 45 + 45 * seat))
        return image

    def alt(self) -> str:
        return f"Two bars: {self.scores[0]} and {self.scores[1]} of {self.goal}."


class PigAdapter(SimpleAdapter[Pig]):
    game = Pig
    emoji = "🐷"
    colour = 0xF472B6
    blurb = "Roll to grow the pot, and bank it before a 1 takes it."
    typed = "dm"

    def position(self, match: Match[Pig]) -> str:
        scores = zip(match.game.players, match.state.scores, strict=True)
        lines = [f"{bold(player.name)}: {score}" for player, score in scores]
        return "\n".join([*lines, f"Pot: {match.state.pot}"])

    def scene(self, match: Match[Pig]) -> Track:
        return Track(scores=match.state.scores, goal=match.game.content.goal)

    def rules(self, guild_id: int | None) -> Post:
        goal = self.content_for(guild_id).goal
        return Post(title="Pig", text=f"{self.blurb} The first to bank {goal} wins.")


setup = PigAdapter.install

"""What the solved game tells players: /match review, and hints in practice."""

from functools import partial

from discord import app_commands

from bot.answers import reply
from bot.client import Interaction
from bot.markdown import DISCORD, bold
from bot.posts import Button, Post, Section, route_id
from bot.referee.edit import check_open, seat_of
from bot.referee.replay import with_record
from bot.routing import command, route
from bot.workers import off_loop
from cogs.base import Cog
from cogs.blob.graph import Graph
from cogs.blob.messages import EMOJI, BlobMatch, is_practice
from cogs.matches.finding import FINISHED_OPTION, find_finished, finished_matches
from data.match import AnyMatch
from data.replays import Replay, play_back
from rules.blob.game import BlobFighter
from rules.blob.solved.chances import choice
from rules.blob.solved.review import Review, answers, best_mix
from rules.blob.solved.wording import Reviewer
from rules.blob.state import SEATS
from rules.values import Refused


class Reviews(Cog):
    @command("review", "See where a finished Blob Fighter match was won and lost")
    @app_commands.describe(match=FINISHED_OPTION)
    @app_commands.autocomplete(match=finished_matches)
    async def review(self, interaction: Interaction, match: int | None = None) -> None:
        found = await find_finished(interaction, match)
        if not isinstance(found.game, BlobFighter):
            raise Refused(
                f"Match #{found.id} is a game of {found.game.title}, and only Blob Fighter has "
                "reviews. To pick another match, use the match option."
            )
        if found.origin == "lesson":
            await reply(interaction, _no_review_of_a_lesson(found))
            return
        post = await with_record(self.bot.db, interaction.user.id, found, partial(_review, found))
        await reply(interaction, post.but(colour=self.bot.referee.adapters["blob"].colour))

    @route("blob.hint")
    async def hint(self, interaction: Interaction, match_id: int, turn: int) -> None:
        match = await self.bot.referee.load(match_id)
        seat = seat_of(match, interaction.user.id)
        if not is_practice(match):
            raise Refused("Hints are only for practice against the computer.")
        if not match.game.solved:
            raise Refused("This match has house rules, and I have hints only for the rulebook's.")
        check_open(match, turn)
        await reply(interaction, await off_loop(interaction.user.id, partial(_hint, match, seat)))


def _hint(match: BlobMatch, seat: int) -> str:
    turn = choice(match.state, seat)
    mix = best_mix(turn)
    reasons = {action: f", good against {met.label}" for action, met in answers(turn).items()}
    lines = [
        f"{EMOJI[action]} {bold(action.label)} {share:.0%}{reasons.get(action, '')}"
        for action, share in mix.items()
    ]
    how = "is to pick at random, with these odds" if len(mix) > 1 else "needs no guess"
    chance = f"-# With best play on both sides, your chance of the match is {abs(turn.chance):.0%}."
    return "\n".join([f"💡 Best play this turn {how}:", *lines, chance])


def _no_review_of_a_lesson(match: AnyMatch) -> Post:
    return Post(
        content=f"Match #{match.id} was a guided match. Its moves were set out in advance, so "
        "there is nothing to judge. Play a practice match, and I can review that.",
        rows=((Button(label="Practice", id=route_id("help.practice", "blob"), style="success"),),),
    )


def _review(match: BlobMatch, record: Replay) -> Post:
    source = f"Match #{match.id} can't be replayed by this version"
    steps = [applied.step for _, applied in play_back(record, source)]
    review = Review.of(match.game.content, steps, match.run.outcome)
    if not review.turns:
        raise Refused(f"Match #{match.id} ended before its first turn, so it has no review.")
    left, right = (player.name for player in match.game.players)
    reviewer = Reviewer(review, match.game.players, DISCORD)
    key_turns = [review.turns[index] for index in review.key_turns()]
    return Post(
        title=f"Review of Blob Fighter #{match.id}",
        text="\n".join([reviewer.opening(), "", *map(reviewer.tally, SEATS)]),
        sections=tuple(
            Section(
                name=f"{'🟥' if turn.had_mistake else '⚪'} {number}. "
                f"Round {turn.round}, turn {turn.turn}",
                text="\n".join(reviewer.turn(turn)),
            )
            for number, turn in enumerate(key_turns, 1)
        ),
        picture=Graph.of(review, (left, right)).picture(),
        footer="A chance of winning assumes that both play perfectly from then on. A mistake (🟥) "
        "is an action that a perfect player would avoid. A lost guess (⚪) is a fair choice "
        "that met the wrong reply.",
    )

"""/match: looking at a match, leaving it, restarting it and taking its record home."""

from discord import app_commands

from bot import confirm
from bot.answers import reply, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.hosting import card
from bot.ledger.ladder import correction_note
from bot.markdown import bold, escape, timestamp
from bot.next_steps import command_button
from bot.posts import Post, Section, TextFile
from bot.referee import match_posts, take_back
from bot.referee.edit import check_nobody_away, seat_of
from bot.referee.replay import with_record
from bot.routing import command, route
from cogs.base import Cog
from cogs.matches.finding import (
    FINISHED_OPTION,
    MATCH_OPTION,
    find_finished,
    find_match,
    finished_matches,
    match_label,
    open_matches,
    tell_apart,
)
from cogs.matches.menu import match_picker
from data.match import AnyMatch
from data.replays import Replay
from data.store import hosting, matches
from rules.values import Refused, one_line
from rules.words import listed


class GiveUp(Confirmable):
    kind = "forfeit"
    for_moderators = False
    match_id: int

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, user_id = interaction.client, interaction.user.id
        async with bot.referee.edit(self.match_id) as edit:
            label = match_label(bot, edit.match)
            edit.give_up(user_id)
            question = f"Give up {escape(label)}? This can't be undone."
            await consent.require(edit, question, "Forfeit")
        await update(interaction, f"You forfeited match #{self.match_id}.")


class Matches(Cog):
    @command("status", "Show a match's position and buttons, privately")
    @app_commands.describe(match=MATCH_OPTION)
    @app_commands.autocomplete(match=open_matches(anyones=True))
    async def status(self, interaction: Interaction, match: int | None = None) -> None:
        found = await find_match(interaction, match)
        post = match_posts.position(self.bot.referee.adapters[found.terms.game], found)
        post = await take_back.on_position(self.bot.db.read, found, post)
        note = await correction_note(self.bot.db.read, found)
        seat = found.seat_of(interaction.user.id)
        own = {} if seat is None or found.over else found.game.view(found.state, seat)
        if chosen := own.get("chosen"):
            shown = one_line(chosen) if found.game.cites else chosen.title()
            note = f"🤫 Your secret choice is {bold(shown)}."
        rows = (*post.rows, (match_posts.menu_button(found.id),))[: match_posts.MOST_ROWS]
        await reply(interaction, post.but(content=f"{post.content}\n{note}".strip(), rows=rows))

    @command("list", "List your open matches, starting with those that wait for you")
    async def list_own(self, interaction: Interaction) -> None:
        user_id = interaction.user.id
        found = await matches.open_for(self.bot.db.read, user_id)
        hosted = await matches.hosted_by(self.bot.db.read, user_id, None, over=False)
        found += [match for match in hosted if user_id not in match.playing_members]
        arranged = await hosting.involving(self.bot.db.read, user_id)
        if not (found or arranged):
            raise Refused(
                "You have no open matches. /match open finds an opponent, and /help shows what "
                "there is to play."
            )
        tell_apart(found)
        groups: dict[str, list[str]] = {"Your move": [], "Waiting for others": [], "Paused": []}
        for match in sorted(found, key=lambda match: match.deadline or float("inf")):
            waits = "Your move" if user_id in match.awaited_members else "Waiting for others"
            groups["Paused" if match.paused_by else waits].append(self._line(match, user_id))
        groups["Not started yet"] = [
            card.link(each) + (f" · starts {timestamp(each.starts_at)}" if each.starts_at else "")
            for each in arranged
        ]
        sections = [
            Section(name=name, text="\n".join(lines)) for name, lines in groups.items() if lines
        ]
        breaks = (
            command_button("Holiday", "match away"),
            command_button("Reminders", "match reminders"),
        )
        rows = (match_picker(interaction, found), breaks) if found else (breaks,)
        await reply(interaction, Post(title="Your matches", sections=tuple(sections), rows=rows))

    def _line(self, match: AnyMatch, user_id: int) -> str:
        clock = f" · ends {timestamp(match.deadline)}" if match.deadline else ""
        if match.pause_ends_at:
            why = "holiday" if match.paused_by == "away" else "pause"
            clock = f" · {why} ends {timestamp(match.pause_ends_at)}"
        awaited = [
            "you" if member == user_id else escape(match.seats[seat_of(match, member)].name)
            for member in match.awaited_members
        ]
        waits = f" · waits for {listed(awaited)}" if awaited else ""
        label, turn = escape(match_label(self.bot, match)), match.game.turn_label(match.state)
        return f"{label} · [{turn}]({match.link}){waits}{clock}"

    @command("forfeit", "Give up a match")
    @app_commands.describe(match=MATCH_OPTION)
    @app_commands.autocomplete(match=open_matches())
    async def forfeit(self, interaction: Interaction, match: int | None = None) -> None:
        found = await find_match(interaction, match)
        await confirm.ask(interaction, GiveUp(match_id=found.id))

    @route("match.forfeit")
    async def press_forfeit(self, interaction: Interaction, match_id: int) -> None:
        await confirm.ask(interaction, GiveUp(match_id=match_id), in_place=True)

    @command("resume", "Restart a paused match")
    @app_commands.describe(match=MATCH_OPTION)
    @app_commands.autocomplete(match=open_matches())
    async def resume(self, interaction: Interaction, match: int | None = None) -> None:
        await self.press_resume(interaction, (await find_match(interaction, match)).id)

    @route("match.resume")
    async def press_resume(self, interaction: Interaction, match_id: int) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            seat = edit.match.seats[seat_of(edit.match, interaction.user.id)]
            if edit.match.paused_by == "moderator":
                raise Refused("A moderator paused this match, so only a moderator can resume it.")
            if edit.match.paused_by == "host":
                raise Refused("Its host paused this match. Ask them, or use /referee call.")
            check_nobody_away(edit.match)
            if seat.played_by not in edit.match.playing_members:
                raise Refused(f"Only someone who is playing in match #{match_id} can resume it.")
            edit.resume(interaction.user.id)
            edit.notices.append(f"▶️ {escape(seat.name)} resumed the match.")
        await reply(interaction, f"Match #{match_id} is running again.")

    @command("export", "Get a finished match's replay file, dice seed included")
    @app_commands.describe(match=FINISHED_OPTION)
    @app_commands.autocomplete(match=finished_matches)
    async def export(self, interaction: Interaction, match: int | None = None) -> None:
        found = await find_finished(interaction, match)
        moderates = self.bot.moderation.is_moderator
        if found.game.keeps_secrets() and not await moderates(
            interaction.user, found.terms.guild_id
        ):
            raise Refused(
                f"Match #{found.id}'s file holds stats that the game master has not shown, so only "
                "a moderator can export it. /match story tells it without them."
            )
        name = f"{found.terms.game}-{found.id}.json"
        said = f"Match #{found.id}, whole. `battleboard replay {name}` plays it back."
        text = await with_record(self.bot.db, interaction.user.id, found, Replay.to_json)
        await reply(interaction, Post(content=said, file=TextFile(name=name, text=text)))

"""Banning a member, and removing what they have made."""

from typing import Literal

from bot.answers import update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.durations import now, spell
from bot.markdown import bold, escape, mention
from bot.moderation import conflicts, unfinished
from bot.posts import Post
from cogs.base import guild_id_of
from data.db.database import Reader, Transaction
from data.store import matches, privacy, servers, stakes, unfinished_acts
from data.store.outbox import Lane
from data.store.servers import Act
from data.store.unfinished_acts import What
from rules.values import Refused
from rules.words import listed

OpenMatches = Literal["play on", "forfeit", "void"]


class Ban(Confirmable):
    """It asks first only if it ends matches, since the ban itself can be lifted."""

    kind = "ban"
    member_id: int
    seconds: int | None
    reason: str
    open_matches: OpenMatches

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, user_id, who = interaction.client, interaction.user.id, mention(self.member_id)
        length = f"for {spell(self.seconds)}" if self.seconds else "for good"
        act = act_of(interaction, "ban", self.reason, self.member_id, length)
        impartial = await conflicts.must_be_impartial(interaction)
        async with bot.db.transaction() as tx:
            await conflicts.check_opponent(tx, user_id, act.guild_id, self.member_id)
            for cup_id in await stakes.running_cups(tx, user_id, act.guild_id) if impartial else ():
                await conflicts.check_rival(tx, user_id, cup_id, self.member_id)
            until = self.seconds and act.at + self.seconds
            async with conflicts.sparing_own_rank(tx, user_id, act.guild_id, impartial):
                servers.ban(tx, act.guild_id, self.member_id, until)
            playing = await _open_matches(tx, self.member_id, act.guild_id)
            own = await conflicts.own_matches(tx, user_id, playing)
            seats = {n: seat for n, seat in playing.items() if seat is not None and n not in own}
            ending = {} if self.open_matches == "play on" else seats
            if ending or consent.was_asked:
                question = f"Ban {who} {length}?"
                if ending:
                    question = (
                        f"Ban {who} {length}, and {self.open_matches} {_numbers(list(ending))}? "
                        "A ban can be lifted, but those matches can't be brought back."
                    )
                await consent.require(tx, question, "Ban")
            await log_and_tell(tx, interaction, act, f"has banned you from games {length}")
            fate: What = "void" if self.open_matches == "void" else "forfeit"
            parts = await unfinished_acts.add(tx, fate, ending)
        refused = await unfinished.finish(bot, parts)
        left = [n for n in playing if n not in ending or n in refused]
        said = f"{who} is banned {length}."
        if left:
            said += f" They are still in {_numbers(left)}: see `/mod replace` and `/mod end`."
        await update(interaction, said)


class Removal(Confirmable):
    kind = "remove profile"
    game: str
    profile_id: int
    reason: str

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, user_id = interaction.client, interaction.user.id
        adapter = bot.referee.adapters.get(self.game)
        if not (adapter and (store := adapter.profile_store)):
            raise Refused("That game is no longer played here.")
        async with bot.db.transaction() as tx:
            found = await store.get(tx, self.profile_id)
            if found is None or found.guild_id != interaction.guild_id:
                raise Refused(f"That {store.noun} is already gone.")
            played = await privacy.seats_playing(tx, self.game, found)
            # A finished match only loses the words, so it is no conflict of interest.
            live = await _open_matches(tx, user_id, found.guild_id)
            await conflicts.check_matches(tx, user_id, [n for n in live if n in played])
            await conflicts.check_opponent(tx, user_id, found.guild_id, found.owner_id)
            whose = f"{mention(found.owner_id)}'s" if found.owner_id else "the unclaimed"
            question = (
                f"Delete {whose} {store.noun} {bold(found.body.name)}, and "
                "take its words out of the matches that it played? This can't be undone."
            )
            await consent.require(tx, question, "Remove")
            what = f"{adapter.game.title} {store.noun} “{found.body.name}”"
            act = act_of(interaction, "remove", self.reason, found.owner_id or None, what)
            await adapter.remove_profile(tx, found.id)
            await log_and_tell(tx, interaction, act, f"has removed your {escape(what)}")
            parts = await unfinished_acts.add(tx, "strike", played)
        await unfinished.finish(bot, parts)
        await update(interaction, f"The {escape(what)} is deleted.")


def act_of(
    interaction: Interaction, name: str, reason: str, member_id: int | None, detail: str = ""
) -> Act:
    guild_id = guild_id_of(interaction)
    return Act(guild_id, interaction.user.id, name, reason, now(), detail, member_id)


async def log_and_tell(tx: Transaction, interaction: Interaction, act: Act, done: str) -> None:
    assert interaction.guild
    await interaction.client.moderation.log(tx, act)
    if act.member_id is None:
        return
    text = f"🛡️ A moderator of {bold(interaction.guild.name)} {done}. Reason: {escape(act.reason)}"
    interaction.client.outbox.queue(tx, Lane("dm", act.member_id), Post(content=text))


async def _open_matches(reader: Reader, member_id: int, guild_id: int) -> dict[int, int | None]:
    """By match, their seat. A game master who only voices others has none."""
    found = await matches.open_for(reader, member_id)
    return {each.id: each.own_seat(member_id) for each in found if each.terms.guild_id == guild_id}


def _numbers(match_ids: list[int]) -> str:
    return f"match{'es' * (len(match_ids) > 1)} {listed([f'#{n}' for n in match_ids])}"

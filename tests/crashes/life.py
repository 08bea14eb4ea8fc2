"""One life of the bot, in a child process: come back, catch up, and play until killed."""

import logging
import os
import signal
import sqlite3
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import count

from bot.client import create_bot
from data.store import matches
from rules.catalog import GAMES
from rules.inputs import Forfeit, Remark, Roll
from rules.values import Refused
from tests import playing
from tests.crashes import cups, kinds
from tests.crashes.journal import Attempt
from tests.faults import wait
from tests.server import Server, buttons_of
from tests.simulator import Env

CLOCK = 3600
SPARE_MEMBERS = 40


def die_at_statement(number, journal):
    """SIGKILL this process as SQLite is about to run its `number`th statement."""
    connect, counter = sqlite3.connect, count(1)

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)

        def trace(_):
            if next(counter) == number:
                journal.note("dying", connection.in_transaction)
                os.kill(os.getpid(), signal.SIGKILL)

        connection.set_trace_callback(trace)
        return connection

    sqlite3.connect = traced


class Life:
    def __init__(self, config_path, world, journal, rng):
        self.world, self.journal, self.rng = world, journal, rng
        self.env = Env(create_bot(config_path))
        self.backend = self.env.backend
        # SimCord numbers things in order from its clock, so each life gets the same ids.
        self.server = Server(self.env, config_path)
        self.members, enrolled = {}, max(world.members, cups.ENTRANTS)
        for number in range(enrolled + SPARE_MEMBERS):
            member = self.server.member(f"Player {number}")
            self.members[member.id] = member
            self.backend.get_dm_channel(member.id)
        self.unseated = list(self.members.values())[enrolled:]
        self._restore_discord()
        self._watch_discord()

    def _restore_discord(self):
        for thread in self.world.threads.values():
            self.backend.channels[thread.id] = thread
            self.backend.messages[thread.id] = {}
            self.backend.guilds[thread.guild_id].thread_ids.append(thread.id)
        for channel_id, messages in self.world.messages.items():
            self.backend.messages[channel_id] = {message.id: message for message in messages}
        back_at = self.world.clock + self.rng.choice([1, 60, 86400])
        self.journal.note("time", back_at)
        self.backend.advance_clock(back_at)

    def _watch_discord(self):
        backend, note = self.backend, self.journal.note

        class Requests(list):
            def append(self, request):
                super().append(request)
                if request.method == "POST":
                    note("answered")

        class Errors(logging.Handler):
            def emit(self, record):
                note("error", self.format(record))

        def watch(event, payload):
            if event == "THREAD_CREATE":
                note("thread", backend.channels[int(payload["id"])])
            elif event == "MESSAGE_CREATE":
                message = backend.get_message(int(payload["channel_id"]), int(payload["id"]))
                by_member = message.author_id != backend.bot_user.id
                nonce = None if by_member else (backend.http_requests[-1].json or {}).get("nonce")
                note("message", message, nonce, by_member)

        backend.http_requests = Requests()
        backend.subscribers.append(watch)
        logging.getLogger().addHandler(Errors(logging.ERROR))

    def type_while_down(self, open_matches):
        """Sometimes a move is typed before the bot is back."""
        unread = any(attempt.typed and not attempt.confirmed for attempt in self.world.attempts)
        usual = [m for m in open_matches if not (kinds.is_ordered(m) or kinds.is_raid(m))]
        running = [match for match in usual if match.awaited_members]
        if unread or not running:
            return
        match = self.rng.choice(running)
        move = _next_move(match, self.rng)
        if not _asks_first(match, move) and (
            text := playing.typed_form(self.server, match, move.do)
        ):
            user_id = self._attempt(match, move.seat, move).id
            in_dm = match.terms.game in ("blob", "freeform")
            channel_id = self.backend.dm_channels[user_id] if in_dm else match.board_id
            self.backend.create_message(channel_id, user_id, text)
            self.journal.note("unheard")

    async def live(self, steps):
        await self.env.start()
        await self._pass(1)
        self.journal.note("caught_up")
        for _ in range(steps):
            await self._step()
            await self._pass(CLOCK if self.rng.random() < 0.02 else 1)
        await self.env.shutdown()
        self.env.raise_errors()

    async def _pass(self, seconds):
        self.journal.note("time", self.backend.clock.elapsed + seconds)
        await wait(self.server, seconds)

    async def _step(self):
        server, rng, game = self.server, self.rng, self.rng.choice(sorted(GAMES))
        if rng.random() < 0.3:
            await cups.step(self, CLOCK)
            return
        found = await matches.open_on(server.bot.db.read, server.guild.id, game=game)
        found = [match for match in found if match.origin != "cup"]
        if not found:
            await self._start(game)
            return
        match = found[0]
        if game == "foes" and match.terms.clock:
            await self._pass(30)
        elif match.paused_by:
            member = self._attempt(match, 0, Remark(referee="resume"))
            await member.slash(server.channel, "match resume", match=match.id)
        elif rng.random() < 0.05:
            member = self._attempt(match, 0, Roll(roll="2d6", seat=0))
            await member.slash(await server.board(match.id), "roll", dice="2d6", match=match.id)
        elif (quitter := _quitter(match)) is not None and (
            (game == "freeform" and not match.run.waiting)
            or (game != "foes" and match.turn > 4 and rng.random() < 0.1)
        ):
            # Random play takes long to end, and endings are where rewards are paid.
            confirm = await playing.ask_to_forfeit(server, match, self._seated(match, quitter))
            self._attempt(match, quitter, Forfeit(forfeit=quitter))
            await confirm()
        elif kinds.is_ordered(match):
            move = _next_move(match, rng)
            form = await kinds.open_form(server, match, self._seated(match, move.seat))
            text = move.do.removeprefix("post: ")
            await self._attempt(match, move.seat, move).submit_modal(form, {"text": text})
        elif match.seats[(move := _next_move(match, rng)).seat].user_id is None:
            await self._post_for_npc(match, move)
        elif not _asks_first(match, move):
            await playing.give(server, match, self._attempt(match, move.seat, move), move.do, rng)
        elif game == "ki":
            victor = self._seated(match, move.seat)
            asked = await victor.slash(server.channel, "ki post", move=move.do, match=match.id)
            label = next(iter(buttons_of(asked.response)))
            await self._attempt(match, move.seat, move).click(asked.response, label=label)

    async def _post_for_npc(self, match, move):
        if match.state.ending:
            await self._pass(CLOCK)
            return
        text = f"{match.game.players[move.seat].name}: {move.do}"
        board, typed = (
            await self.server.board(match.id),
            playing.typed_form(self.server, match, text),
        )
        await self.attempt(match, self.server.mod, move).send(board, typed)

    async def _start(self, game):
        """New members each time, so that whatever one holds came from a single match."""
        first, second, *self.unseated = self.unseated
        self.journal.note("enrolled", len(self.members) - len(self.unseated))
        options = {"clock": f"{CLOCK}s"}
        if game == "foes":  # By its host's buttons, or by the clock alone.
            options = self.rng.choice([{}, {"pace": "10s"}])
        if game in ("blob", "freeform", "ki") and self.rng.random() < 0.5:
            begin = await kinds.arrange(self.server, game, first, second, **options)
        elif game == "brawl" and self.rng.random() < 0.5:  # A worker thinks while the bot may die.
            begin = partial(first.slash, self.server.channel, "brawl practice", **options)
        else:
            begin = await playing.challenge(self.server, game, first, second, **options)
        self.journal.note("attempted", Attempt(first.id))
        await begin()

    def _seated(self, match, seat):
        return self.members[match.seats[seat].user_id]

    def _attempt(self, match, seat, given):
        return self.attempt(match, self._seated(match, seat), given)

    def attempt(self, match, member, given):
        """Note what a member is about to send, as the log should have it."""
        body = deepcopy(match.run).apply(given).input.model_dump_json(exclude={"notes"})
        self.journal.note("attempted", Attempt(member.id, match.id, match.input_count + 1, body))
        return member


def _next_move(match, rng):
    """A random Ki post can have moves that don't count, and the bot would read that one back."""
    move = playing.next_move(match, rng)
    return deepcopy(match.run).apply(move).input if match.terms.game == "ki" else move


def _asks_first(match, move):
    """Typed, these may be answered with a question, which the journal would take for a receipt."""
    if match.terms.game == "ki":
        return bool(match.state.ending)
    return move.do == "no action"


def _quitter(match):
    """A member's seat that may forfeit. In a raid they go one by one."""
    for seat in reversed([n for n, entrant in enumerate(match.seats) if entrant.user_id]):
        with suppress(Refused):
            deepcopy(match.run).apply(Forfeit(forfeit=seat))
            return seat
    return None

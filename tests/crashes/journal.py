"""What players did and what Discord saw, kept outside the database and the dying process."""

import pickle
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

KEPT_MESSAGES = 10


@dataclass
class Attempt:
    user_id: int
    match_id: int | None = None
    """None for the act that starts a match."""
    number: int = 0
    """The place that it should take in the match's log."""
    body: str = ""
    typed: bool = False
    confirmed: bool = False


@dataclass
class World:
    """Every journal so far, added up. Each method is a kind of entry."""

    clock: float = 0
    members: int = 0
    attempts: list = field(default_factory=list)
    threads: dict = field(default_factory=dict)
    messages: dict = field(default_factory=lambda: defaultdict(list))
    nonces: list = field(default_factory=list)
    errors: list = field(default_factory=list)
    killed_in_transaction: int = 0
    awaited: Attempt | None = None

    def time(self, clock):
        self.clock = clock

    def enrolled(self, members):
        self.members = members

    def attempted(self, attempt):
        self.attempts.append(attempt)
        self.awaited = attempt

    def answered(self):
        if self.awaited:
            self.awaited.confirmed = True
        self.awaited = None

    def unheard(self):
        """The bot is down, so its next post is no answer to this."""
        self.awaited = None

    def caught_up(self):
        """A message stays in its channel, so the bot has no excuse for missing one."""
        for attempt in self.attempts:
            attempt.confirmed |= attempt.typed

    def thread(self, channel):
        self.threads[channel.id] = channel

    def message(self, message, nonce, by_member):
        kept = self.messages[message.channel_id]
        kept[:] = [*kept, message][-KEPT_MESSAGES:]
        if nonce:
            self.nonces.append(nonce)
        if by_member:
            self.awaited.typed = True

    def error(self, text):
        self.errors.append(text)

    def dying(self, in_transaction):
        self.killed_in_transaction += in_transaction

    def read(self, path):
        with path.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
            while True:  # The kill can cut the last entry short.
                kind, arguments = pickle.load(file)
                getattr(self, kind)(*arguments)
        self.awaited = None


class Journal:
    """Unbuffered: what the system has been handed survives a SIGKILL."""

    def __init__(self, path):
        self._file = path.open("wb", buffering=0)

    def note(self, kind, *arguments):
        self._file.write(pickle.dumps((kind, arguments)))

"""Slash commands as they are typed into the message box: `/blob challenge Bob clock:1h`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as OptionType
from discord import AppCommandType
from simcord.backend.models import Interaction

from bot.playground.guild import Guild
from bot.playground.viewer import Viewer
from bot.playground.wire import ENTITIES, Json, Upload
from rules.values import Refused
from rules.words import clip, fold, listed

_YES_OR_NO = {"True": True, "False": False, "Yes": True, "No": False}


@dataclass(frozen=True)
class Typed:
    path: str
    description: str
    options: dict[str, Json]
    """As the bot declared them, by name."""
    given: dict[str, str]
    """The words after each `name:`, in the order typed and with their spaces."""
    leading: str
    """The words before any `name:`, which belong to the first option that is not named."""

    @property
    def unnamed(self) -> list[str]:
        return [name for name in self.options if name not in self.given]

    @property
    def first_unnamed(self) -> str | None:
        return next((name for name in self.unnamed if not is_file(self.options[name])), None)

    @property
    def words(self) -> dict[str, str]:
        """What was typed for each option, if anything."""
        words = {self.first_unnamed: self.leading} | self.given
        return {name: text.strip() for name, text in words.items() if name and text.strip()}


def is_file(option: Json) -> bool:
    return OptionType(option["type"]) is OptionType.attachment


def read(guild: Guild, text: str) -> Typed | None:
    for path, command in guild.commands().items():
        name = r"\s+".join(map(re.escape, path.split()))
        if found := re.fullmatch(rf"(?is)\s*/{name}(\s.*)?", text):
            options = {option["name"]: option for option in command.get("options") or ()}
            rest = found[1] or ""
            # Only its first appearance names an option, so that a reason may hold "reason:".
            marks = sorted(
                (mark.start(), mark.end(), name)
                for name in options
                if (mark := re.search(rf"(?i)(?<=\s){re.escape(name)}:", rest))
            )
            ends = [start for start, _, _ in marks] + [len(rest)]
            given = {name: rest[at : ends[n + 1]] for n, (_, at, name) in enumerate(marks)}
            return Typed(path, command["description"], options, given, rest[: ends[0]])
    return None


def usable(viewer: Viewer) -> dict[str, Json]:
    roots = viewer.commands(AppCommandType.chat_input)
    return {path: c for path, c in viewer.guild.commands().items() if path.split()[0] in roots}


async def run(viewer: Viewer, text: str, files: Sequence[Upload] = ()) -> Interaction:
    guild = viewer.guild
    if (typed := read(guild, text)) is None:
        raise Refused(f"There is no command {clip(text.strip(), 40)}. Type / to see them all.")
    if typed.path not in usable(viewer):
        reason = "is for moderators" if viewer.channel.guild_id else "works only on a server"
        raise Refused(f"{viewer.name} can't use /{typed.path} here: it {reason}.")
    if typed.leading.strip() and not typed.first_unnamed:
        raise Refused(f"/{typed.path} has no option for “{clip(typed.leading.strip(), 40)}”.")
    wanted = [name for name, option in typed.options.items() if is_file(option)]
    if len(files) > len(wanted):
        raise Refused(f"/{typed.path} can't take {files[len(wanted)][0]}. Remove it first.")
    values: Json = dict(zip(wanted, files, strict=False))
    for name, words in typed.words.items():
        if name not in wanted:
            values[name] = value_of(guild, typed.options[name], words)
    missing = [
        "a file (press + to attach one)" if name in wanted else f"{name}:"
        for name, option in typed.options.items()
        if name not in values and (option.get("required") or name in typed.words)
    ]
    if missing:
        raise Refused(f"/{typed.path} also needs {listed(missing)}")
    payload = guild.command(viewer.id, viewer.channel.id, typed.path, values)
    # The line above the answer would otherwise name only the command's group.
    guild.backend.interactions[int(payload["id"])].command_name = typed.path
    return await viewer.ask(payload)


def fixed_values(guild: Guild, option: Json) -> dict[str, Any]:
    """The only values that an option takes, by name. Empty if it takes any."""
    kind = OptionType(option["type"])
    if kind in ENTITIES:
        return {name: key for key, name in guild.choices(kind, option.get("channel_types")).items()}
    if kind is OptionType.boolean:
        return _YES_OR_NO
    return {choice["name"]: choice["value"] for choice in option.get("choices") or ()}


def value_of(guild: Guild, option: Json, words: str) -> Any:
    """Refuses what Discord's own box would not send."""
    name, kind = option["name"], OptionType(option["type"])
    if known := fixed_values(guild, option):
        wanted = fold(words.strip("<@&#>"))
        for shown, value in known.items():
            if wanted in (fold(shown.strip("<@&#>")), fold(str(value))):
                return value
        raise Refused(f"{name}: takes {listed(list(known), 'or')}, not “{clip(words, 40)}”.")
    if kind is OptionType.string:
        words = guild.with_mentions(words)
        _check(name, len(words), option.get("min_length"), option.get("max_length", 6000))
        return words
    whole = kind is OptionType.integer
    if not re.fullmatch(r"[-+]?\d{1,15}" + r"(\.\d+)?" * (not whole), words):
        raise Refused(f"{name}: takes a {'whole ' * whole}number, not “{clip(words, 40)}”.")
    number = int(words) if whole else float(words)
    _check(name, number, option.get("min_value"), option.get("max_value"), unit="")
    return number


def _check(
    name: str, size: float, least: float | None, most: float | None, unit: str = " characters"
) -> None:
    if least is not None and size < least:
        raise Refused(f"{name}: takes at least {least:,}{unit}.")
    if most is not None and size > most:
        raise Refused(f"{name}: takes at most {most:,}{unit}.")

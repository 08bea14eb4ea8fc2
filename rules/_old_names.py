"""Every released name that has since moved or been renamed, and the import hook that keeps it.

It sits in the lowest package so that it is in place whichever of the four is imported first.
The project's own code uses only the new names: mypy knows nothing of these.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from inspect import signature
from types import ModuleType
from typing import Any

_GAMES = ("blob", "brawl", "foes", "ki", "zomblobs")

MODULES = {
    "bot.delivery.courier": "bot.delivery.destinations",
    "bot.ki": "cogs.ki",
    "bot.ki.battles": "cogs.ki.battles",
    "bot.ki.roster": "cogs.ki.roster",
    "bot.referee.desk": "bot.adapter",
    "bot.referee.framing": "bot.referee.match_posts",
    "bot.referee.hindsight": "bot.referee.replay",
    "bot.referee.listener": "bot.typed.listener",
    "bot.referee.orders": "bot.mod_actions",
    "bot.referee.sitting": "bot.referee.edit",
    "bot.referee.typed": "bot.typed.dispatch",
    "bot.referee.upkeep": "bot.referee.reminders",
    "cogs.life": "cogs.between_turns",
    "cogs.life.commands": "cogs.between_turns.commands",
    "cogs.life.extension": "cogs.between_turns.extension",
    "cogs.records.past": "cogs.records.history",
    "cogs.zomblobs.barracks": "cogs.zomblobs.saved_armies",
    "data.heard": "data.handled_messages",
    "data.mail": "data.outbox",
    "data.upkeep": "data.reminders",
    **{f"cogs.{game}.desk": f"cogs.{game}.adapter" for game in _GAMES},
}

# The other tables are keyed by where a thing is now: "module" or "module:Class.method".

NAMES: dict[str, dict[str, str]] = {
    "bot.adapter": {"Desk": "GameAdapter", "AnyDesk": "AnyAdapter"},
    "bot.answers": {"Blank": "TextField", "buy_time": "defer_answer"},
    "bot.delivery.destinations": {"Courier": "Destinations"},
    "bot.delivery.sending": {"Shut": "ChannelClosed"},
    "bot.ladder": {
        name: f"bot._ratings:{name}"
        for name in ("FIRST_MU", "FIRST_SIGMA", "FIRST_POINTS", "points")
    },
    "bot.mod_actions": {
        "Order": "ModAction",
        "Pause": "PauseMatch",
        "Resume": "ResumeMatch",
        "Extend": "ExtendClock",
        "Skip": "SkipTurn",
        "Rewind": "RewindMatch",
        "Adjust": "AdjustValue",
        "Replace": "ReplacePlayer",
        "End": "EndMatch",
        "Disqualify": "DisqualifyPlayer",
    },
    "bot.pictures": {"Easel": "RenderQueue", "EASEL": "RENDER_QUEUE"},
    "bot.referee.edit": {"Sitting": "MatchEdit"},
    "bot.referee.match_posts": {
        "standing": "status_line",
        "framed": "with_status",
        "announced": "with_notices",
    },
    "bot.referee.reminders": {"Upkeep": "ReminderService"},
    "bot.typed.dispatch": {"Typed": "Dispatcher", "hear_once": "mark_handled"},
    "cogs.between_turns.commands": {"Life": "BetweenTurns"},
    "cogs.brawl.roster": {"SHELF": "PROFILES"},
    "cogs.ki.typed": {"WARNINGS_BEFORE_A_REPORT": "cogs.ki._policing:WARNINGS_BEFORE_A_REPORT"},
    "cogs.records.history": {"Past": "MatchHistory"},
    "cogs.zomblobs.army_messages": {"shelf": "army_list"},
    "data.profiles": {"Shelf": "ProfileStore"},
    "rules.run": {"Beat": "AppliedInput"},
    **{f"cogs.{g}.adapter": {f"{g.title()}Desk": f"{g.title()}Adapter"} for g in _GAMES},
}
"""A new name with a colon in it is in another module."""

_GAME_COGS = (
    "cogs.blob.commands:Blob",
    "cogs.brawl.commands:BrawlFights",
    "cogs.foes.commands:Tournaments",
    "cogs.ki.commands:KiBattles",
    "cogs.zomblobs.commands:Skirmishes",
)

MEMBERS: dict[str, dict[str, str | Callable[[Any], Any]]] = {
    "bot.adapter:Update": {"beats": "applied_inputs"},
    "bot.client:Battleboard": {"add_desk": "add_adapter"},
    "bot.referee.edit:MatchEdit": {"beats": "applied_inputs", "mail": "side_posts"},
    "bot.referee.referee:Referee": {"desks": "adapters", "sitting": "edit"},
    "cogs.between_turns.commands:BetweenTurns": {"upkeep": "service"},
    "cogs.ki.downtime:KiDowntime": {"content": lambda cog: cog.bot.content["ki"]},
    "cogs.zomblobs.adapter:ZomblobsAdapter": {"content": lambda own: own.content_for(None)},
    "cogs.zomblobs.army:Armies": {"content": lambda cog: cog.bot.content["zomblobs"]},
    **{cog: {"desk": "adapter"} for cog in _GAME_COGS},
}

HOOKS = {"bot.adapter:GameAdapter": {"letters": "direct_messages", "shelf": "profile_store"}}
"""Members that a subclass may define under either name."""

WIDENED_HOOKS = {"bot.adapter:GameAdapter": "rules"}
"""Methods that took no argument, and that a subclass may still define that way."""

_DESK, _SITTING = {"desk": "adapter"}, {"sitting": "edit"}

ARGUMENTS = {
    "bot.adapter:Update.__init__": {"beats": "applied_inputs"},
    "bot.client:Battleboard.add_adapter": _DESK,
    "bot.mod_actions:ModAction.carry_out": _SITTING,
    "bot.referee.agreements:agree": _DESK | _SITTING,
    "bot.referee.agreements:decline": _DESK | _SITTING,
    "bot.typed.dispatch:Dispatcher.meant_for": _DESK,
    "bot.typed.dispatch:Dispatcher.play": _DESK,
    "bot.typed.dispatch:mark_handled": _SITTING,
    "cogs.between_turns.commands:BetweenTurns.__init__": {"upkeep": "service"},
    "cogs.foes.finding:log_act": _SITTING,
    **{f"{cog}.__init__": _DESK for cog in _GAME_COGS},
    **{
        f"bot.referee.match_posts:{function}": _DESK
        for function in ("opening", "status_line", "with_status", "position", "with_notices")
    },
    **{
        f"cogs.profiles:{function}": {"shelf": "store"}
        for function in ("suggest_profiles", "find_profile", "export_file")
    },
}

_PATCHED = {
    *(place.partition(":")[0] for place in (*NAMES, *MEMBERS, *HOOKS, *ARGUMENTS)),
    *(old.rpartition(".")[0] for old in MODULES),
}


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _MovedLoader())
        spec = PathFinder.find_spec(name, path) if name in _PATCHED else None
        if spec and spec.origin:
            spec.loader = _PatchingLoader(name, spec.origin)
        return spec


class _MovedLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _PatchingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        add_old_names(module)


def add_old_names(module: ModuleType) -> None:
    def entries(table: Mapping[str, Any]) -> list[tuple[str, Any]]:
        prefix = f"{module.__name__}:"
        return [(key.removeprefix(prefix), table[key]) for key in table if key.startswith(prefix)]

    for path, renamed in entries(ARGUMENTS):
        *inside, name = path.split(".")
        owner = reduce(getattr, inside, module)
        setattr(owner, name, _taking_old_keywords(getattr(owner, name), renamed))
    for name, members in entries(MEMBERS):
        for old, new in members.items():
            setattr(getattr(module, name), old, _forwarding(getattr(module, name), new))
    for name, hooks in entries(HOOKS):
        base = getattr(module, name)
        _for_each_subclass(base, partial(_pair_hooks, hooks))
        _pair_hooks(hooks, base)
    for name, method in entries(WIDENED_HOOKS):
        _for_each_subclass(getattr(module, name), partial(_widen, method))
    vars(module)["__getattr__"] = partial(_old_attribute, module)


def _old_attribute(module: ModuleType, name: str) -> Any:
    if (path := f"{module.__name__}.{name}") in MODULES:
        return import_module(path)
    if new := NAMES.get(module.__name__, {}).get(name):
        home, _, new = new.rpartition(":")
        return getattr(import_module(home) if home else module, new)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _taking_old_keywords(function: Any, renamed: Mapping[str, str]) -> Any:
    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **{renamed.get(key, key): keywords[key] for key in keywords})

    vars(call)["old_keywords"] = renamed
    return call


def _forwarding(cls: type, new: str | Callable[[Any], Any]) -> Any:
    if not isinstance(new, str):
        return property(new)
    if callable(method := vars(cls).get(new)):
        return method
    return property(lambda own: getattr(own, new), lambda own, value: setattr(own, new, value))


def _for_each_subclass(base: Any, patch: Callable[[type], None]) -> None:
    earlier = base.__init_subclass__.__func__

    def init_subclass(cls: type, /, **keywords: Any) -> None:
        earlier(cls, **keywords)
        patch(cls)

    base.__init_subclass__ = classmethod(init_subclass)


def _pair_hooks(hooks: Mapping[str, str], cls: type) -> None:
    for old, new in hooks.items():
        for defined, other in ((old, new), (new, old)):
            if defined in vars(cls) and other not in vars(cls):
                setattr(cls, other, vars(cls)[defined])


def _widen(name: str, cls: type) -> None:
    if (method := vars(cls).get(name)) and len(signature(method).parameters) == 1:
        setattr(cls, name, lambda own, *_, **__: method(own))


sys.meta_path.insert(0, _Finder())

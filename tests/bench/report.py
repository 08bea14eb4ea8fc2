"""Each part of the benchmark, as the rows of a Markdown table: figure, measured, target."""

from statistics import median, quantiles

from tests.bench.child import measure

CLICKS = {
    "blob choice": "Blob Fighter, a secret choice",
    "blob reveal": "Blob Fighter, the choice that resolves the turn",
    "brawl": "Brawl",
    "ki": "Ki",
    "zomblobs": "Zomblobs",
    "foes": "Fighting Foes",
    "freeform": "Free-form, a sealed answer",
}
RUSHES = {"clicks": "are resolved by clicks", "clocks": "run out of time"}
STALL, WAIT, DISCORD_WAITS, GLOBAL_LIMIT = 0.05, 0.1, 3, 50
WORST_SHOWN = 5
STARTS, WATCHED_SECONDS = 5, 13


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"


def mib(size):
    return f"{size / 2**20:.0f} MiB"


def verdict(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


def against(figure, value, yardstick, most, unit=ms):
    ratio = value / yardstick
    measured = f"{unit(value)} against {unit(yardstick)}, {ratio:.2f}×"
    return figure, measured, verdict(f"{most}×", ratio <= most)


def p99(seconds):
    return quantiles(seconds, n=100, method="inclusive")[-1]


def clicks(folder, databases, options):
    small, large, huge = sizes = options.open // 10, options.open, options.open * 10
    stocked = {size: databases[size] for size in sizes}
    found = measure("clicks:medians", folder, stocked, options.clicks)
    for kind, label in CLICKS.items():
        yield against(f"Click to answer: {label}", found[large, kind], found["baseline"], 2.5)
    mean = {size: sum(found[size, kind] for kind in CLICKS) / len(CLICKS) for size in sizes}
    for more, fewer in ((large, small), (huge, large)):
        figure = f"The mean of those, {more:,} open against {fewer:,}"
        yield against(figure, mean[more], mean[fewer], 1.2)


def rush(folder, databases, options):
    bot = measure("rush:battleboard", databases[options.open], options.open, options.rush)
    bare = measure("rush:baseline", folder, options.rush, bot)
    for kind, how in RUSHES.items():
        times, yardstick = (found[kind]["own"] + found[kind]["others"] for found in (bot, bare))
        yield against(f"p99 while {options.rush} matches {how}", p99(times), p99(yardstick), 5)
        yield "… the slowest answer", ms(max(times)), verdict("3 s", max(times) < DISCORD_WAITS)
        stall = bot[kind]["stall"]
        yield "… the longest stall", ms(stall), verdict(ms(STALL), stall <= STALL)
        rate = options.rush / bot[kind]["seconds"]
        yield "… turns resolved, drawn and posted a second", f"{rate:.0f}", "Twice 0.2.0's"


def play(folder, databases, options):
    found = measure("stalls:whole_matches", databases[options.open], options.open, options.turns)
    for label, (_, stall, _) in found.items():
        yield f"Longest stall: {label}", ms(stall), verdict(ms(STALL), stall <= STALL)
    for label, (game, _, costs) in found.items():
        if costs:
            most, mean = (
                3 if "DMs" in label or game == "freeform" else 1 if game == "blob" else 2,
                sum(costs) / len(costs),
            )
            measured = f"{mean:.2f}, and at most {max(costs):g}"
            yield f"Requests a turn: {label}", measured, verdict(most, max(costs) <= most)


def harm_row(label, harm):
    measured = f"stall {ms(harm.stall)}, wait {ms(harm.wait)}, done in {harm.seconds:.1f} s"
    return label, measured, verdict(f"{ms(STALL)} and {ms(WAIT)}", _excess(harm) <= 1)


def _excess(harm):
    return max(harm.stall / STALL, harm.wait / WAIT)


def hostile(folder, databases, options):
    harms, answers = measure("hoard:worst_cases", databases[options.open], options.open)
    worst = sorted(harms, key=lambda name: _excess(harms[name]), reverse=True)
    named = ["host", "roll", "mod ki remove-move", "privacy export", "a flood of DMs"]
    over = [name for name in worst if _excess(harms[name]) > 1]
    yield f"Of {len(harms)} worst cases, those over a limit", str(len(over)), verdict(0, not over)
    for name in dict.fromkeys([*over, *worst[:WORST_SHOWN], *named]):
        yield harm_row(f"… {name}", harms[name])
    yield "Requests that a flood of DMs draws", str(answers), ""


def crowds(folder, databases, options):
    size = options.open // 10
    for label, harm in measure("crowds:largest", databases[size], size).items():
        yield harm_row(f"Crowds: {label}", harm)


def moving(folder, databases, options):
    size = options.open // 10
    for label, harm in measure("moving_in:move_in", databases[size], size).items():
        yield harm_row(f"Moving in: {label}", harm)


def memory(folder, databases, options):
    bare = measure("footprint:baseline_memory", folder)
    ready, played, in_workers = measure(
        "footprint:memory", databases[options.open], options.open, options.clicks
    )
    yield against("Memory when ready", ready, bare, 2.5, mib)
    yield against("Memory after playing and drawing every game", played, bare, 2.5, mib)
    yield against("… with the workers", played + in_workers, bare, 5, mib)


def start(folder, databases, options):
    def started(size, watch=0):
        return measure("footprint:start", databases[size], size, watch)

    started(0)  # The first start syncs the slash commands.
    *_, requests = started(options.open, WATCHED_SECONDS)
    pairs = [(started(options.open), started(0)) for _ in range(STARTS)]
    whole = [median(run[0] + run[1] for run in runs) for runs in zip(*pairs, strict=True)]
    loaded = [median(run[1] for run in runs) for runs in zip(*pairs, strict=True)]
    yield against("Start to ready, against an empty start", *whole, 3)
    yield against("… without the time to import the code", *loaded, 3)
    burst = max(sum(first <= other < first + 1 for other in requests) for first in requests)
    met = verdict(f"under half of Discord's {GLOBAL_LIMIT}", burst < GLOBAL_LIMIT / 2)
    yield "… the most requests in one second", str(burst), met


PARTS = {
    part.__name__: part for part in (clicks, rush, play, memory, start, hostile, crowds, moving)
}

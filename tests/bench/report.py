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
}
RUSHES = {"clicks": "are resolved by clicks", "clocks": "run out of time"}
STALL, DISCORD_WAITS, GLOBAL_LIMIT = 0.05, 3, 50
TURNS_A_SECOND, WORST_SHOWN = 100, 5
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
        yield against(f"Click to answer: {label}", found[large, kind], found["baseline"], 2)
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
        met = verdict(TURNS_A_SECOND, rate >= TURNS_A_SECOND)
        yield "… turns resolved, drawn and posted a second", f"{rate:.0f}", met


def play(folder, databases, options):
    found = measure("stalls:whole_matches", databases[options.open], options.open, options.turns)
    for label, (_, stall, _) in found.items():
        yield f"Longest stall: {label}", ms(stall), verdict(ms(STALL), stall <= STALL)
    for label, (game, _, costs) in found.items():
        if costs:
            most, mean = (
                3 if "DMs" in label else 1 if game == "blob" else 2,
                sum(costs) / len(costs),
            )
            measured = f"{mean:.2f}, and at most {max(costs):g}"
            yield f"Requests a turn: {label}", measured, verdict(most, max(costs) <= most)


def hostile(folder, databases, options):
    stalls, answers = measure("hoard:worst_cases", databases[options.open], options.open)
    worst = sorted(stalls, key=stalls.get, reverse=True)
    named = ["brawl import", "mod ki remove-move", "privacy export", "a flood of DMs"]
    over = [name for name in worst if stalls[name] > STALL]
    yield f"Of {len(stalls)} worst cases, those that stall", str(len(over)), verdict(0, not over)
    for name in dict.fromkeys([*over, *worst[:WORST_SHOWN], *named]):
        yield f"… {name}", ms(stalls[name]), verdict(ms(STALL), stalls[name] <= STALL)
    yield "Requests that a flood of DMs draws", str(answers), ""


def memory(folder, databases, options):
    bare = measure("footprint:baseline_memory", folder)
    ready, played = measure(
        "footprint:memory", databases[options.open], options.open, options.clicks
    )
    yield against("Memory when ready", ready, bare, 2, mib)
    yield against("Memory after playing and drawing every game", played, bare, 2, mib)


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


PARTS = {part.__name__: part for part in (clicks, rush, play, memory, start, hostile)}

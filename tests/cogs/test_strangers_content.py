"""No content that a server may set crashes or hangs Zomblobs, Brawl or Fighting Foes.

STRANGERS=200 in the environment tries that many of each game's.
"""

import os
from random import Random
from types import SimpleNamespace

import pytest

from bot.posts import Post
from cogs.brawl import cards
from cogs.brawl.picture import Gauge, Meters
from cogs.foes import messages as foes_messages
from cogs.foes.picture import Field
from cogs.foes.trophy import Trophy
from cogs.zomblobs import army_messages, messages
from cogs.zomblobs.panel import Panel, Plan
from data.contents import load_content
from rules.brawl.game import Brawl
from rules.dice import SeededDice
from rules.foes.content import Options as FoesOptions
from rules.foes.game import Foes
from rules.game import Player as Host
from rules.inputs import Move
from rules.run import Run
from rules.values import Refused
from rules.zomblobs.codes import token_codes
from rules.zomblobs.content import SIZES, Army, Options, Player
from rules.zomblobs.game import Zomblobs
from rules.zomblobs.tricks import TRICKS
from tests.cogs.strangers import accepted, assert_sendable, strangers_content
from tests.moderating import order
from tests.server import privately

seeds = pytest.mark.parametrize("seed", range(int(os.environ.get("STRANGERS", "4"))))


def play(game, strategies, rng, limit):
    """Yields the run before each input, and fails if the match outlasts `limit` inputs."""
    run, applied = Run.start(game, SeededDice(str(rng.random())))
    for _ in range(limit):
        applied.narrate(game)
        yield run
        if run.outcome:
            return
        applied = run.apply(run.computer_move(run.waiting[0], rng.choice(strategies), rng))
    pytest.fail(f"Still going after {limit} inputs")


@seeds
def test_zomblobs(seed):
    rng = Random(seed)
    content = strangers_content(Zomblobs, rng, 90)
    assert content != load_content(Zomblobs)
    assert_sendable(messages.rules(content))
    for breed in content.breeds:
        card = rng.choice(breed.units)
        assert_sendable(messages.card(content, card, list(breed.units), "card"), draw=True)
        draft = army_messages.ArmyDraft(budget=600, army=Army(breed=breed.name, units=[card.name]))
        assert_sendable(army_messages.builder(content, draft, 1, []))
    for size in SIZES:
        players = [Player(name=name, breed=rng.choice(content.breeds).name) for name in "AB"]
        game = Zomblobs(content, Options(size=size, map=rng.choice(content.maps).name), players)
        # Every activation costs at least 1 of the 61 Time Points that each of 12 units may spend.
        for run in play(game, (*Zomblobs.strategies, *TRICKS), rng, 12 * 61 + 1):
            if not run.outcome and run.turn % 10 == 1:
                match = SimpleNamespace(id=10**9, turn=run.turn, game=game, state=run.state)
                action = rng.choice(game.position(run.state).choices()).name
                assert_sendable(Panel(match, Plan(action=action)).post(), draw=run.turn == 1)
        codes = zip(run.state.units, token_codes(game.position(run.state)), strict=True)
        assert len({(unit.seat, code) for unit, code in codes}) == len(run.state.units)


@seeds
def test_brawl(seed):
    rng = Random(seed)
    content = strangers_content(Brawl, rng, 60)
    assert content != load_content(Brawl)
    numbers, fighters = content.numbers, rng.choices(content.fighters, k=rng.choice([2, 3]))
    assert_sendable(cards.rules(numbers))
    assert_sendable(cards.card(fighters[0], numbers))
    assert_sendable(cards.odds_post(numbers, fighters[0], 0, [("Them", fighters[1], 0)]))
    assert_sendable(Post(sections=(cards.build_odds(fighters[0], content),)))
    *_, run = play(Brawl(content, Brawl.options_type(), fighters), Brawl.strategies, rng, 1000)
    rows = [
        Gauge(name=fighter.name, percent=meter.percent, gained=meter.percent)
        for fighter, meter in zip(fighters, run.state.meters, strict=True)
    ]
    meters = Meters(rows=rows, critical_over=numbers.critical_over, knockout_at=numbers.knockout_at)
    assert_sendable(Post(picture=meters.picture()), draw=True)


@seeds
def test_fighting_foes(seed):
    rng = Random(seed)
    content = strangers_content(Foes, rng, 60)
    assert content != load_content(Foes)
    assert_sendable(foes_messages.rules(content))
    for creatures in (3, 60):
        game = Foes(content, FoesOptions(creatures=creatures), [Host(name="Host")])
        for run in play(game, ["random"], rng, 1500):
            if run.outcome or run.turn in (1, 2, 9):
                scene = (Trophy if run.outcome else Field).of(content, run.state)
                assert_sendable(Post(picture=scene.picture()), draw=True)


def test_the_largest_zomblobs_dice_pools_and_moves_fit_the_panel():
    values = load_content(Zomblobs).model_dump(mode="json")
    boost = {"pow": 3, "mdef": 3, "rdef": 3, "speed": 3}
    aura = {"name": "Din", "radius": 6, "affects": "all", "gives": boost}
    for breed in values["breeds"]:
        for unit in breed["units"]:
            unit |= {"quirks": [boost] * 3, "auras": [aura] * 2, "actions": unit["actions"][:1]}
    values["maps"][0] |= {"columns": 11, "rows": 11}
    content = accepted(Zomblobs, values)
    game = Zomblobs(content, Options(size="full"), [Player(name=name) for name in "AB"])
    for run in play(game, ["tactical"], Random(0), 400):
        if run.turn == 12:
            break
    match = SimpleNamespace(id=1, turn=run.turn, game=game, state=run.state)
    post = Panel(match, Plan()).post()
    assert_sendable(post, draw=True)
    assert sum("More hexes" in button.label for button in post.rows[-1]) == 4


def test_an_action_named_in_the_words_of_an_order_is_still_played():
    values = load_content(Zomblobs).model_dump(mode="json")
    values["breeds"][2]["units"][0]["actions"][1] |= {"name": "N use Recover", "needs": None}
    players = [Player(name="A", units=["Rhino"]), Player(name="B")]
    game = Zomblobs(accepted(Zomblobs, values), Options(first=0), players)
    run, _ = Run.start(game, SeededDice(""))
    assert run.apply(Move(seat=0, do="stay face N use N use Recover")).step.events[0].action.heat


@pytest.mark.parametrize(
    ("game", "path", "value", "why"),
    [
        (Zomblobs, "sizes/quick/budget", 2, "quick budget of 2 buys no Zomblob unit"),
        (Zomblobs, "maps/0/time_limit/full", 61, "on Petri Dish can be at most 60"),
        (Zomblobs, "maps/0/name", "#3", "needs a letter"),
        (Zomblobs, "breeds/2/units/1/name", "Rhino 1", "can't hold a digit"),
        (Zomblobs, "breeds/0/units/0/actions/0/name", "\u3164", "one visible character"),
        (Brawl, "fighters/0/grapple/name", "\u2800", "grapple's name needs at least one visible"),
        (Foes, "types/0/names/0", "\u3164", "one visible character"),
        (Brawl, "numbers/percent_per_point", 5, "knockout can be at most 250%"),
        (Foes, "powers/heal", 201, "at most 100 more than Curse"),
        (Foes, "types/0/health", [50, 291], "health can be at most 290"),
    ],
)
def test_a_server_is_refused_what_a_hosts_file_may_hold(game, path, value, why):
    game.check_house_rules(load_content(game))
    values = holder = load_content(game).model_dump(mode="json")
    *way, last = (int(key) if key.isdigit() else key for key in path.split("/"))
    for key in way:
        holder = holder[key]
    holder[last] = value
    with pytest.raises(Refused, match=why):
        game.check_house_rules(game.content_type.model_validate(values))


@pytest.mark.parametrize(
    ("game", "rule", "value", "command", "shown"),
    [
        ("brawl", "knockout at", "220", "rules", "**220%**"),
        ("foes", "types.witch.strength", "61-70", "rules", "strength 61 to 70"),
        ("zomblobs", "Rhino health", "2", "card", "Health 2"),
    ],
)
async def test_pages_show_the_servers_own_numbers(server, game, rule, value, command, shown):
    await order(server, "rules set", game=game, rule=rule, value=value)
    options = {"unit": "Rhino"} if command == "card" else {}
    assert shown in privately(
        await server.bob.slash(server.channel, f"{game} {command}", **options)
    )

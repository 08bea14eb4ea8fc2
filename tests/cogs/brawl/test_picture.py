import pytest
from PIL import ImageColor

from bot.strokes import INK
from cogs.brawl.blows import blows_of
from cogs.brawl.picture import Gauge, Meters
from cogs.brawl.sprites import hero
from tests.rules.brawl.tables import fight, fighter, play


def scene(*rows, **more):
    return Meters(rows=rows, critical_over=100, knockout_at=300, **more)


def bar(percent):
    """The pixels along the middle of the left fighter's meter."""
    image = scene(Gauge(name="波動" * 40, percent=percent), Gauge(name="B", percent=0)).draw()
    return [image.getpixel((x, image.height - 21)) for x in range(15, 346)]


def filled(percent):
    return sum(now != empty for now, empty in zip(bar(percent), bar(0), strict=True)) / len(bar(0))


def test_a_meter_fills_in_proportion_and_stops_at_the_knockout():
    assert [round(filled(percent), 1) for percent in (60, 150, 300, 390)] == [0.2, 0.5, 1, 1]


def test_no_two_seats_differ_only_in_colour():
    assert len({hero(seat, "ready", 0.9).getchannel("A").tobytes() for seat in range(8)}) == 8


@pytest.mark.parametrize("count", range(2, 9))
def test_every_roll_of_a_turn_is_shown_with_who_made_it_and_at_whom(count):
    others = [fighter(name, "counter attack") for name in "BCDEFGH"[: count - 1]]
    run = fight(fighter("A"), *others, dice=[7, 2, 5, 1, 3, 4, 6])
    blows = blows_of(run.game.players, play(run, "Hug at B").step.events)
    rows = [Gauge(name=player.name, percent=0) for player in run.game.players]
    assert (
        scene(*rows, blows=blows)
        .alt()
        .endswith(
            "A's Hug rolled 7 against B's dodge of 2: grabbed. "
            "A's Jab rolled 5 against B's dodge of 1: hit +50%. "
            "A's Kick rolled 3 against B's dodge of 4: dodged. "
            "B's Jab (counter) rolled 6 at A: hit +60%."
        )
    )
    image = scene(*rows, blows=blows * 3).draw()
    assert scene(*rows).draw().height < image.height < 1.12 * image.width


@pytest.mark.parametrize(("roll", "result"), [(2, "loses the turn"), (3, "shakes it off")])
def test_the_paralysis_die_is_shown_after_the_blow_that_caused_it(roll, result):
    run = fight(fighter("A", "paralysis"), fighter("B"), dice=[8, 1, roll])
    blows = blows_of(run.game.players, play(run, "Jab").step.events)
    rows = [Gauge(name=name, percent=0) for name in "AB"]
    shown = Meters.model_validate_json(scene(*rows, blows=blows).picture().scene)
    assert shown.alt().endswith(f"B rolled {roll} against paralysis, and {result}.")
    assert shown.draw().height > scene(*rows, blows=blows[:1]).draw().height


@pytest.mark.parametrize("count", [5, 8])
def test_no_name_plate_lies_between_two_tiers_of_fighters(count):
    image = scene(*[Gauge(name="A", percent=0)] * count).draw()
    dark = [image.getpixel((330, y)) == ImageColor.getrgb(INK) for y in range(image.height)]
    assert any(dark[:90]) and not any(dark[100:125] + dark[240:270])

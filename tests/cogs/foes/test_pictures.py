"""The pictures of the field and of the trophy."""

import io

import pytest
from PIL import Image, ImageColor

from bot.pictures import png
from cogs.foes.emblems import GOLD, HEALTH, LOSS
from cogs.foes.picture import Field
from cogs.foes.trophy import Trophy
from rules.dice import SeededDice
from rules.foes.content import Options
from rules.foes.game import Foes
from rules.game import Player
from rules.inputs import Expiry
from rules.run import Run
from tests.rules.foes.tables import CONTENT, arena, do, roll


def has(scene, colour):
    image = scene.draw()
    return ImageColor.getrgb(colour) in {rgb for _, rgb in image.getcolors(2**20)}


@pytest.mark.parametrize("count", [2, 12, 13, 100, 1000])
async def test_a_field_of_any_size_keeps_a_shape_that_suits_a_phone(count):
    game = Foes(CONTENT, Options(creatures=count), [Player(name="Host")])
    run, _ = Run.start(game, SeededDice("shape"))
    for _ in range(2):
        scene = Field.of(CONTENT, run.state)
        image = Image.open(io.BytesIO(await png(scene.picture())))
        assert len(scene.tokens) == count
        assert image.width == 720
        assert image.height <= 1000
        assert f"{count:,} of {count:,} standing" in scene.picture().alt
        run.apply(Expiry())


def test_the_field_marks_powers_losses_and_the_fallen_only_when_there_are_some():
    run = arena((20, 50), (30, 10), (40, 70))
    opening = Field.of(CONTENT, run.state)
    assert not has(opening, GOLD)
    assert not has(opening, LOSS)
    roll(run, 1, 1, [1])
    do(run, "power")
    forecast = Field.of(CONTENT, run.state)
    assert [(t.name, t.loses, t.power) for t in forecast.tokens] == [
        ("Ada", 0, "Heal"),
        ("Bo", 10, ""),
        ("Cy", 0, ""),
    ]
    assert has(forecast, GOLD)
    assert has(forecast, LOSS)
    do(run, "fight")
    assert "Ada, strength 20, health 150; Bo, out" in Field.of(CONTENT, run.state).alt()


def test_one_giant_leaves_the_other_bars_long_enough_to_compare():
    def bars(giant):
        run = arena((20, giant), (30, 40), (40, 80))
        image = Field.of(CONTENT, run.state).draw()
        return dict(map(reversed, image.getcolors(2**20)))[ImageColor.getrgb(HEALTH)]

    # The bars are 1, 1/2 and 1 of the full length, and then 1, 1/4 and 1/2.
    assert bars(9999) / bars(80) == pytest.approx(1.75 / 2.5, abs=0.05)


def test_the_trophy_shows_the_champion():
    run = arena((90, 50), (30, 10))
    roll(run, 1, 2)
    do(run, "fight")
    trophy = Trophy.of(CONTENT, run.state)
    assert trophy.alt() == "A gold trophy and a medal for Ada the witch, last of 2, after 1 round."
    assert has(trophy, GOLD)
    assert has(trophy, CONTENT.types[0].colour)

import io
from itertools import product

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.pictures import png
from cogs.blob.art.arena import FLOOR, Camera
from cogs.blob.art.ink import SEAT_COLOURS, WIDTH
from cogs.blob.art.wizards import Pose, wizard
from cogs.blob.picture import Stage
from rules.inputs import Forfeit
from tests.rules.blob.ring import ring, submit, turn


def after(run, ann, bob):
    step = turn(run, ann, bob).step
    return Stage.of(run.game, step.state, step.events)


def test_a_reveal_shows_both_actions_and_the_blow():
    ann, bob = after(ring("EF"), "light", "grab").corners
    assert (ann.action, ann.result, ann.pose) == ("light attack", "hit", Pose.STRIKE)
    assert (bob.action, bob.result, bob.pose) == ("grab attack", "cancelled", Pose.HURT)
    assert (bob.hp, bob.damage) == (14, 1)


def test_a_pending_choice_is_not_in_the_picture():
    run = ring()
    before = Stage.of(run.game, run.state).picture()
    submit(run, 0, "heavy")
    assert Stage.of(run.game, run.state).picture() == before


@pytest.mark.parametrize(
    ("position", "action", "headline", "poses"),
    [
        ({"spaces": "EF", "hp": (9, 1)}, "light", "K.O.!", (Pose.CHEER, Pose.DOWN)),
        ({"spaces": "AB"}, "grab", "RING OUT!", (Pose.FALL, Pose.CHEER)),
        ({"spaces": "EF", "hp": (1, 1)}, "light", "DOUBLE K.O.!", (Pose.DOWN, Pose.DOWN)),
        ({"spaces": "AB", "hp": (9, 2)}, "grab", "K.O. AND RING OUT!", (Pose.FALL, Pose.DOWN)),
        ({"hp": (9, 2), "turn": 50}, "block", "TIME!", (Pose.CHEER, Pose.DIZZY)),
    ],
)
def test_the_end_of_a_round_is_shown_instead_of_the_reset_stage(position, action, headline, poses):
    stage = after(ring(**position), action, action)
    assert (stage.round, stage.headline) == (1, headline)
    assert tuple(corner.pose for corner in stage.corners) == poses
    assert "round 1" in stage.verdict(["Ann", "Bob"])
    assert stage.draw().width == WIDTH


def test_the_tie_break_s_winner_is_named():
    stage = after(ring("EF", (1, 1), wins=(1, 1)), "light", "light")
    assert stage.alt().endswith("Bob wins the match!")


def test_a_forfeit_is_shown_with_its_winner():
    run = ring()
    step = run.apply(Forfeit(forfeit=1)).step
    assert Stage.of(run.game, step.state, step.events).alt().endswith("FORFEIT Ann wins the match!")


def test_the_alt_text_gives_the_position_and_the_penalty():
    alt = after(ring(), "heavy", "block").alt()
    assert "Ann played Heavy Attack and is on E with 15 HP, 8 Shield" in alt
    assert "can't act this turn" in alt
    assert "Bob played Block and is on G with 15 HP, 7 Shield" in alt


def test_the_camera_always_has_both_fighters_in_view():
    for left, right in product(range(-1, 12), repeat=2):
        if left < right:
            camera = Camera.framing(left, right)
            assert 0 < camera.x(left) < camera.x(right) < WIDTH


@pytest.mark.parametrize(("spaces", "left", "right"), [("EG", 4, 6), ("BG", 1, 6), ("AK", 0, 10)])
def test_each_blob_is_drawn_on_its_space(spaces, left, right):
    run, camera = ring(spaces), Camera.framing(left, right)
    image = Stage.of(run.game, run.state).draw()
    for space, colour in zip((left, right), SEAT_COLOURS, strict=True):
        x = round(camera.x(space))
        patch = image.crop((x - 25, FLOOR - 60, x + 25, FLOOR))
        assert ImageColor.getrgb(colour) in {found for _, found in patch.getcolors(3000)}


@pytest.mark.parametrize("pose", Pose)
def test_the_two_wizards_differ_in_shape_and_not_only_in_colour(pose):
    left, right = (wizard(seat, pose, 124).getchannel("A") for seat in (0, 1))
    right = right.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    assert sum(ImageChops.difference(left, right).histogram()[128:]) > 300


@pytest.mark.parametrize("name", ["W" * 80, "魔法使い", "🧙", "@everyone **x**"])
async def test_any_name_survives_storage_and_is_drawn(name):
    stage = after(ring("EF", (9, 1), wins=(1, 0)), "light", "block")
    named = tuple(corner.model_copy(update={"name": name}) for corner in stage.corners)
    picture = stage.model_copy(update={"corners": named}).picture()
    assert name in picture.alt
    assert Image.open(io.BytesIO(await png(picture))).size == (720, 520)

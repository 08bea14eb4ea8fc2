"""Everyone has 1,000 power, so each percent of damage is 10 ki."""

import io
import json
import re
from base64 import b64decode

import pytest
from PIL import Image

from bot.delivery.rendering import render
from bot.pictures import ALT_LIMIT, Picture, draw_png, with_uploads
from bot.posts import Post
from cogs.ki.battle.authors import portrait_owners
from cogs.ki.battle.picture import KiBars
from cogs.ki.characters.portraits import with_portrait
from data.ki.store import CHARACTERS
from tests.cogs.ki.dojo import create, say
from tests.cogs.story.test_story import story_of
from tests.moderating import confirm, order
from tests.rules.ki.bouts import Bout


def scene(bout):
    """The scene as a worker reads it from the outbox."""
    made = KiBars.of(bout.run.game, bout.state, bout.applied.step.events)
    return KiBars.model_validate_json(made.picture().scene)


@pytest.mark.parametrize(
    ("goku", "vegeta", "caption", "poses", "damage"),
    [
        ("Twenty", "wait", "hit", ("blast", "ready"), (0, 150)),
        ("Twenty", "block", "blocked", ("blast", "block"), (0, 75)),
        ("Jab", "block", "blocked", ("strike", "block"), (0, 0)),
        ("Hook", "block", "hit", ("strike", "ready"), (0, 100)),
        ("Jab", "dodge", "dodged", ("strike", "dodge"), (0, 0)),
        ("Spark", "Twenty", "clash", ("blast", "blast"), (50, 0)),
        ("Slam", "Spark", "clash", ("strike", "blast"), (0, 0)),
        ("Finisher", "wait", "knockout", ("strike", "ready"), (0, 1000)),
    ],
)
def test_the_clash_is_acted_out_as_the_rules_figured_it(goku, vegeta, caption, poses, damage):
    shown = scene(Bout().round({3: goku}, {3: vegeta}))
    assert shown.clash.caption == f"Move 3: {caption}"
    assert [(act.pose, act.damage) for act in shown.clash.acts] == [
        *zip(poses, damage, strict=True)
    ]
    assert f"Pictured is move 3: {caption}" in shown.alt() and shown.draw().height < 720


def test_an_intercepted_attack_is_shown_against_whoever_took_it():
    bout = Bout({}, {}, {}).round({}, {1: "Twenty at Goku"}, {1: "intercept for Goku"})
    gohan, vegeta = scene(bout).clash.acts
    assert (gohan.seat, gohan.pose, gohan.damage, vegeta.seat) == (2, "block", 75, 1)
    assert "dealt 75 to Gohan" in scene(bout).alt()


def test_a_posted_charge_grows_before_the_round_is_figured():
    bout = Bout().post(0, "0. charge Final Flash\n1. charge")
    assert (scene(bout).clash.acts[0].percent, scene(bout).clash.settled) == (30, False)
    bout.post(1, "1. wait\n2. wait").post(0, "2. charge\n3. fire")
    assert (scene(bout).clash.acts[0].pose, scene(bout).clash.acts[0].percent) == ("blast", 60)


def test_a_hidden_fighters_stats_leave_no_trace_in_the_scene():
    def against(power):
        boss = {1: "Aura Shell", 3: "Slam", 4: "Super Saiyan"}
        return scene(
            Bout({}, {"power": power, "hidden": True}).round({3: "dodge", 5: "Slam"}, boss)
        )

    assert against(1100) == against(1400)
    assert "Vegeta with hidden ki, Super Saiyan" in against(1100).alt()
    poisoned = scene(Bout({}, {"hidden": True}).round({}, {1: "Venom Claw"}))
    assert poisoned.bars[0].effects == ("poison (1 round)",)
    assert (poisoned.clash.acts[0].hit, poisoned.clash.acts[0].damage) == (True, 0)


@pytest.mark.parametrize("first", [4, 11, 6])
def test_twelve_fighters_fit_a_phone_and_are_all_in_the_alt_text(first):
    names = [f"{letter} of the Long and Honourable Name" for letter in "ABCDEFGHIJKL"]
    duel = scene(Bout().round({1: "Venom Claw"}, {1: "dodge", 2: "Venom Claw"}))
    bars = tuple(
        duel.bars[0].model_copy(update={"name": name, "seat": seat, "side": int(seat >= first)})
        for seat, name in enumerate(names)
    )
    crowd = KiBars(title="After round 1", bars=bars)
    assert len(crowd.alt()) <= ALT_LIMIT and all(name[:15] in crowd.alt() for name in names)
    image = crowd.draw()
    assert image.width == 720 and image.height < 1.9 * image.width


@pytest.mark.parametrize("count", [2, 3])
def test_a_scene_that_0_2_0_queued_is_still_drawn(count):
    bar = {"name": "Goku", "power": 1000, "ki": 0, "before": 1000, "note": "knocked out"}
    cells = [[{"text": "Goku: Kick › Vegeta", "due": False}] * (count - 1), []]
    queued = {
        "title": "After round 1",
        "bars": [bar | {"seat": seat, "side": seat % 2} for seat in range(count)],
        "moves": {"rows": [{"number": 1, "sides": cells}], "next": "Next: Goku", "next_side": 0},
    }
    drawn = draw_png(Picture(kind="ki-bars", scene=json.dumps(queued), alt=""))
    assert Image.open(io.BytesIO(drawn)).width == 720


def has_green(file):
    small = Image.open(io.BytesIO(file)).convert("RGB").reduce(8)
    return any(g > 230 and r + b < 60 for _, (r, g, b) in small.getcolors(99_999))


async def story_has_green(server):
    pictures = re.findall(r'base64,([^"]+)"', await story_of(server, server.bob))
    return {has_green(b64decode(picture)) for picture in pictures}


async def test_a_portrait_is_on_the_board_and_in_the_story_until_its_owner_is_erased(server):
    photo = io.BytesIO()
    Image.new("RGB", (300, 400), "#00ff00").save(photo, "PNG")
    await server.alice.slash(
        server.channel, "ki create", name="Goku", picture=("a.png", photo.getvalue())
    )
    await create(server, server.bob, "Vegeta")
    await server.duel("ki challenge", spar=True)
    board = await say(server, server.alice, "1. kick")
    assert has_green(await board.attachments[0].read())
    await order(server, "end", match=1, result="void")
    assert await story_has_green(server) == {True}

    match, read = await server.match(), server.bot.db.read
    queued = KiBars.of(match.game, match.state).picture(portrait_owners(match))
    loaded = await with_uploads(read, queued)
    assert has_green(draw_png(loaded)) and loaded.model_dump_json() == queued.model_dump_json()
    post = with_portrait(Post(title="Goku"), await CHARACTERS.get(read, 1))
    (thumbnail,) = (await render(post, reader=read))["files"]
    assert has_green(thumbnail.fp.read()) and post.thumbnail_file is None
    await confirm(server.alice, await server.alice.slash(server.channel, "privacy delete"))
    assert (await render(post, reader=read))["files"] == []
    assert not has_green(draw_png(await with_uploads(read, queued)))
    assert await story_has_green(server) == {False}

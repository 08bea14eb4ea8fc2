import pytest
from PIL import ImageChops, ImageColor

from bot.strokes import GOLD
from cogs.zomblobs.card import UnitCard
from cogs.zomblobs.creatures import Look, creature
from cogs.zomblobs.picture import Board
from cogs.zomblobs.sprites import base
from rules.dice import ScriptedDice, SeededDice
from rules.inputs import Move
from rules.zomblobs.content import Content, Options, Player
from rules.zomblobs.game import Zomblobs
from tests.rules.zomblobs.scenes import Scene, card, duel
from tests.rules.zomblobs.tables import CONTENT


def drawn(**changes):
    scene = Scene([("Pawn", "E5")], [("Dummy", "C3", {"time": 1} | changes), ("Pawn", "A1")])
    return Board.of(scene.game, scene.run.state)


def test_the_board_shows_every_fact_about_a_unit():
    changes = [{}, {"facing": "NE"}, {"health": 4}, {"health": 0}, {"heat": 5}, {"time": 2}]
    changes += [{"locked": True}, {"at": "C4"}, {"health": 0, "gone": True}]
    assert len({drawn(**c).draw().convert("RGB").tobytes() for c in changes}) == len(changes)


def test_the_sides_differ_in_outline_and_not_only_in_colour():
    round_one, square_one = (base(seat).getchannel("A") for seat in (0, 1))
    assert ImageChops.difference(round_one, square_one).getextrema()[1] == 255


def test_every_card_has_its_own_outline_even_in_a_servers_own_breeds():
    values = CONTENT.model_dump(mode="json")
    roles = ("melee", "ranged", "support")
    own = [
        {"name": name, "units": [card(name + role, role=role) for role in roles]} for name in "XYZ"
    ]
    content = Content.model_validate(values | {"breeds": own + values["breeds"]})
    looks = [Look.of(content, shown) for shown in content.cards.values()]
    assert len({creature(look).getchannel("A").tobytes() for look in looks}) == 27
    assert looks[9:] == [Look.of(CONTENT, shown) for shown in CONTENT.cards.values()]


def test_the_last_attack_is_drawn_and_told_even_if_its_defence_is_rolled_later():
    scene = duel(defenders_roll=True)

    def after(do, dice):
        scene.run.dice = ScriptedDice(dice)
        events = scene.run.apply(Move(seat=scene.run.waiting[0], do=do)).step.events
        return Board.of(scene.game, scene.run.state, events)

    assert after("bite", [6, 6, 6]).strike.result == "?"
    board = after("roll defence", [6, 1])
    assert (board.strike.start, board.strike.end, board.strike.result) == ("E5", "E4", "−2")
    assert "● Pawn used Bite on ■ Dummy: successes 3 to 1, 2 damage" in board.alt()
    assert board.draw() != Board.of(scene.game, scene.run.state).draw()


def test_scenes_stored_without_creatures_still_draw():
    board = drawn().model_dump(exclude={"strike": True, "tokens": {"__all__": {"look"}}})
    assert Board.model_validate(board).draw().size == drawn().draw().size
    scene = UnitCard.of(CONTENT, CONTENT.cards["Rhino"])
    assert UnitCard.model_validate(scene.model_dump(exclude={"look"})).draw() != scene.draw()


def test_the_alt_text_says_who_acts_and_where_everything_is():
    alt = drawn(health=0).alt()
    assert "● Pawn acts next" in alt
    assert "● Pawn E5 facing N, Health 5, Heat 4; ■ Dummy C3 Inert" in alt


def test_every_card_has_one_gold_border_and_it_is_round_its_last_action():
    for shown in CONTENT.cards.values():
        scene = UnitCard.of(CONTENT, shown)
        image = scene.draw()
        # Down the left edge of the Actions, above the line that explains the gold.
        rows = range(image.height - 80)
        gold = [y for y in rows if image.getpixel((27, y)) == ImageColor.getrgb(GOLD)]
        assert scene.slots[-1].name == shown.last_action.name
        assert gold == list(range(gold[0], gold[-1] + 1))
        assert gold[-1] > image.height - 110


@pytest.mark.parametrize("name", ["Seer", "Bitey", "Them", "Pawns", "火竜", "Ox", "Жук"])
def test_the_code_on_a_token_can_be_typed_for_its_name(name):
    twins = [(name, at, {"name": f"{name} {n}"}) for n, at in enumerate(("E4", "F4"), 1)]
    scene = Scene([("Pawn", "E5")], twins, [card(name)])
    codes = [token.code for token in Board.of(scene.game, scene.run.state).tokens]
    assert len(set(codes)) == 3
    for code, at in zip(codes[1:], ("E4", "F4"), strict=True):
        assert scene.game.parse(scene.run.state, 0, f"{codes[0]} bite {code}").do.endswith(at)


def test_a_full_board_is_nearly_square_so_that_a_phone_shows_it_at_full_width():
    game = Zomblobs(CONTENT, Options(size="full"), [Player(name=name) for name in "AB"])
    image = Board.of(game, game.start(SeededDice("")).state).draw()
    assert image.height < 1.12 * image.width

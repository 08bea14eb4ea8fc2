"""Dice notation, and the dice that a match's own rolls come from."""

import hmac

import pytest

from data.replays import Replay, final_run, play_back
from rules.dice import ScriptedDice
from rules.notation import read_roll
from rules.values import Refused


@pytest.mark.parametrize(
    ("typed", "faces", "canonical", "total", "label"),
    [
        ("d20", [17], "1d20", 17, ""),
        ("2D6 + 3", [2, 5], "2d6+3", 10, ""),
        ("4d6kh3", [1, 4, 1, 6], "4d6kh3", 11, ""),
        ("4d6dl1 strength", [3, 4, 2, 6], "4d6kh3", 13, "strength"),
        ("2d20kl1", [19, 4], "2d20kl1", 4, ""),
        ("3d6dh1", [6, 2, 3], "3d6kl2", 5, ""),
        ("d8−d4-1 # 2 arrows", [1, 4], "1d8-1d4-1", -4, "2 arrows"),
        ("d% dodge", [100], "1d100", 100, "dodge"),
        ("2d6 kick", [1, 1], "2d6", 2, "kick"),
        ("d20 to keep watch, DC 15", [2], "1d20", 2, "to keep watch, DC 15"),
        ("d20 at C-18", [2], "1d20", 2, "at C-18"),
        ("d20 # sword +1, with advantage", [2], "1d20", 2, "sword +1, with advantage"),
        ("5+d4", [2], "5+1d4", 7, ""),
    ],
)
def test_the_usual_notation(typed, faces, canonical, total, label):
    notation, found = read_roll(typed)
    assert notation.roll(ScriptedDice(faces)) == tuple(faces)
    assert (str(notation), notation.total(faces), found) == (canonical, total, label)
    assert read_roll(canonical)[0] == notation


@pytest.mark.parametrize(
    "typed",
    [
        *("", "7", "fire", "0d6", "d0", "2d6kh3", "2d6dl2", "2d6+", "2d6!", "1.5d6"),
        *("2d6 * 2", "2d6 x2", "2d6 d8", "d20 5", "d20 adv", "d20 + str", "d20 >10"),
        *("2d6 fire + 1d4 cold", "2d6 [fire] d4", "d20 attack +5", "d20 (-1)", "d20 plus 5"),
        *("d20 with advantage", "d20 (adv)", "4d6 drop lowest", "4d6 keep 3", "4d6 r1", "2d6²"),
        *("101d6", "60d6+41d4", "d1000001", "d6+1000001", "d6" + "+1" * 20, "9" * 201),
    ],
)
def test_what_is_unclear_or_too_large_is_refused_and_never_taken_for_a_label(typed):
    with pytest.raises(Refused):
        read_roll(typed)


def test_a_matchs_roll_follows_the_documented_method_and_leaves_the_games_dice_alone():
    def replay(*inputs):
        players = [{"name": "Host"}]
        return Replay(
            game="foes", options={"creatures": 4}, players=players, seed="s", inputs=inputs
        )

    play = {"seat": 0, "do": "roll"}
    run, applied = list(play_back(replay(play, {"roll": "2d20", "seat": 0})))[-1]
    digests = [hmac.digest(b"s", f"roll 2 {n}".encode(), "sha256") for n in range(2)]
    faces = tuple(int.from_bytes(digest[:8], "big") % 20 + 1 for digest in digests)
    assert applied.input.faces == faces
    assert applied.roll_line(run.game).endswith(f"= {sum(faces)}")
    assert final_run(replay({"roll": "9d6"}, play)).state == final_run(replay(play)).state
    with pytest.raises(Refused, match="The dice give"):
        final_run(replay(play, {"roll": "2d20", "faces": [faces[0] % 20 + 1, faces[1]]}))

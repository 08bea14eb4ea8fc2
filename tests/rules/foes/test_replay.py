"""The replay file that docs/replay-games.md shows."""

import re
from pathlib import Path

from data.replays import Replay, final_run

PAGE = Path(__file__).parents[3] / "docs" / "replay-games.md"


def test_the_documented_replay_is_won_by_the_dragon_and_its_backer():
    """The weakest dragon strikes the frailest witch for 80 + 3 + 4, and she has only 50 + 5."""
    written = re.search(
        r"## Fighting Foes.*?```json\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL
    )[1]
    run = final_run(Replay.model_validate_json(written))
    view = run.game.view(run.state)
    assert [(c["type"], c["health"]) for c in view["creatures"]] == [("dragon", 80), ("witch", 0)]
    assert (view["matchups"][0]["strike"], view["matchups"][0]["second_loses"]) == (87, 55)
    assert (view["champion"], run.outcome.winners) == (1, (1,))

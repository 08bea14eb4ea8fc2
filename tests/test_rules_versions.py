"""A rule can change, and the matches that began before it stay true."""

import json
from random import Random

import pytest
import yaml

from bot.cli import main
from data import contents
from data.contents import RELEASED, SHIPPED, load_content
from data.replays import Replay, final_run
from rules.blob.content import Content
from rules.blob.game import BlobFighter
from rules.blob.solved import table
from rules.catalog import GAMES
from rules.game import Upgrade
from rules.values import Refused
from tests import playing
from tests.fixtures import FIRST
from tests.server import privately, text_of

NEXT = BlobFighter.rules_version + 1
BY_HAND = {"game": "blob", "players": [{"name": "A"}, {"name": "B"}]}


@pytest.fixture
def release(monkeypatch, tmp_path):
    """Returns what installs the next release of Blob Fighter, in which fighters have 3 HP."""

    def install(**members):
        (shipped := tmp_path / "shipped").mkdir()
        for path in SHIPPED.glob("*.yaml"):
            (shipped / path.name).write_text(path.read_text())
        numbers = yaml.safe_load((SHIPPED / "blob.yaml").read_text()) | {"hp": 3}
        (shipped / "blob.yaml").write_text(yaml.safe_dump(numbers | members.pop("keys", {})))
        monkeypatch.setattr(contents, "SHIPPED", shipped)
        for name, value in {"rules_version": NEXT, **members}.items():
            monkeypatch.setattr(BlobFighter, name, value)

    return install


async def test_an_older_match_verifies_and_replays_to_its_true_result(server, release):
    match, rng = await playing.start(server, "blob"), Random(4)
    while not match.over:
        match = await playing.play_on(server, match, rng)
    running = await playing.start(server, "blob")
    play = BlobFighter.play

    def always_blocking(game, state, seat, do, dice):
        return play(game, state, seat, "block" if game.rules_version >= NEXT else do, dice)

    release(play=always_blocking)
    await server.restart()
    new = await playing.start(server, "blob", server.carol, server.mod)
    await server.carol.send_dm("grab")
    await server.alice.send_dm("grab")
    new, running = await server.match(new.id), await server.match(running.id)
    assert (new.game.rules_version, new.state.pending[0], new.game.content.hp) == (NEXT, "block", 3)
    assert (running.state.pending[0], running.game.content.hp) == ("grab attack", 15)

    ask = server.alice.slash
    verified = privately(await ask(server.channel, "match verify", match=match.id))
    assert "✅ Playing its inputs again gives the same ending" in verified
    start = await ask(server.channel, "match replay", match=match.id)
    end = text_of(await server.alice.click(start.response, label="End"))
    (winner,) = match.run.outcome.winners
    assert f"**{match.seats[winner].name}** wins" in end and "Rounds won: 2" in end
    exported = (await ask(server.channel, "match export", match=match.id)).response.attachments[0]
    assert json.loads(await exported.read())["rules_version"] == NEXT - 1


async def test_a_new_required_key_reaches_older_matches_and_hosts_files_by_an_upgrade(
    server, release, tmp_path, monkeypatch
):
    class Slippery(Content):
        slip: int

    await server.duel()
    (mine := tmp_path / "mine.yaml").write_text((RELEASED / "blob.1.yaml").read_text())
    upgrade = Upgrade(content=lambda old: {"slip": 0} | old)
    release(
        content_type=Slippery, upgrades={**BlobFighter.upgrades, NEXT: upgrade}, keys={"slip": 2}
    )
    monkeypatch.setattr("data.store.matches._contents", {})
    monkeypatch.setattr("data.store.matches._seatings", {})
    monkeypatch.setattr(table, "SOLVED", Slippery(slip=0, **dict(table.SOLVED)))
    await server.restart()
    assert "#1 Blob Fighter" in privately(await server.alice.slash(server.channel, "match list"))
    assert (await server.match()).game.content.slip == 0
    assert (load_content(BlobFighter).slip, load_content(BlobFighter, mine).slip) == (2, 0)
    await server.assert_replays()


async def test_a_stored_state_goes_through_the_upgrade(server, release):
    await server.duel()
    async with server.bot.db.transaction() as tx:
        tx.run("""UPDATE matches SET state = replace(state, '"wins"', '"victories"')""")

    def renamed(state):
        return {"wins" if key == "victories" else key: value for key, value in state.items()}

    release(upgrades={**BlobFighter.upgrades, NEXT: Upgrade(state=renamed)})
    await server.restart()
    await server.alice.send_dm("block")
    await server.bob.send_dm("block")
    assert (await server.match()).turn == 2


def test_a_file_without_a_version_gets_the_first_releases_content(release):
    release()
    hp = [
        final_run(Replay(**BY_HAND, **version)).state.fighters[0].hp
        for version in ({}, {"rules_version": NEXT})
    ]
    assert hp == [15, 3]


def test_a_file_from_a_later_version_asks_for_an_upgrade(tmp_path, capsys):
    (path := tmp_path / "later.json").write_text(json.dumps(BY_HAND | {"rules_version": 99}))
    assert main(["replay", str(path)]) == 1
    assert "needs version 99" in capsys.readouterr().err


@pytest.mark.parametrize("path", sorted(FIRST.glob("replays/*.json")), ids=lambda path: path.stem)
def test_the_first_versions_content_is_what_the_first_release_played_with(path):
    written = Replay.model_validate_json(path.read_text())
    without = written.model_copy(update={"content": None})
    assert final_run(without).game.content == final_run(written).game.content


@pytest.mark.parametrize("game", GAMES)
def test_shipped_numbers_change_only_with_the_rules_version(game):
    newest = GAMES[game].rules_version
    copies = [RELEASED / f"{game}.{version}.yaml" for version in range(1, newest + 1)]
    assert all(copy.exists() for copy in copies[:-1])
    if copies[-1].exists():
        assert load_content(GAMES[game]) == load_content(GAMES[game], copies[-1])
    with pytest.raises(Refused, match="Upgrade"):
        GAMES[game].upgrade_steps("content", newest + 1)

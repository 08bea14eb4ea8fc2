"""/mod rules, for every game."""

import json

import pytest
import yaml

from data.contents import SHIPPED, load_content, released_content
from rules.catalog import GAMES
from rules.ki.game import Ki
from rules.values import Refused
from tests.moderating import ask, confirm, elsewhere, logged, order
from tests.playing import start
from tests.server import components_of, privately, text_of

NOVA = b"moves:\n- {name: Nova, kind: ki, damage: 40, price: 5}"
ONE_CHANGE = {
    "blob": ("hp", "12", lambda content: content.hp == 12),
    "ki": ("training > every_hours", "4", lambda content: content.training.every_hours == 4),
    "brawl": ("knockout at", "200", lambda content: content.numbers.knockout_at == 200),
    "zomblobs": ("Rhino health", "4", lambda content: content.cards["Rhino"].health == 4),
    "freeform": ("answer limit", "200", lambda content: content.answer_limit == 200),
    "foes": ("types.witch.strength", "61-70", lambda c: c.types[0].strength == (61, 70)),
}


def here(server, game):
    return server.bot.content.for_server(game, server.guild.id)


async def set_rule(server, game, rule, value):
    return await order(server, "rules set", game=game, rule=rule, value=value)


async def upload(server, game, raw):
    return await order(server, "rules import", game=game, file=("ours.yaml", raw))


async def exported(server, game, **options):
    answer = await server.mod.slash(server.channel, "mod rules export", game=game, **options)
    return await answer.response.attachments[0].read()


async def restart_with(server, game, values):
    path = server.config_path.with_name("host.yaml")
    path.write_text(yaml.safe_dump(values))
    server.config_path.write_text(yaml.safe_dump({"content": {game: str(path)}}))
    await server.restart()


@pytest.mark.parametrize("game", ONE_CHANGE)
async def test_a_rule_is_previewed_kept_logged_played_and_reset(server, game):
    rule, value, holds = ONE_CHANGE[game]
    asked = await ask(server, "rules set", game=game, rule=rule, value=value)
    assert "→" in privately(asked) and not holds(here(server, game))
    await server.restart()
    await confirm(server.mod, asked)
    await server.restart()
    assert holds((await start(server, game)).game.content)
    assert not holds(server.bot.content.for_server(game, 1))
    assert "changes nothing" in privately(await upload(server, game, await exported(server, game)))
    await order(server, "rules reset", game=game)
    assert here(server, game) == load_content(GAMES[game])
    assert holds((await server.match()).game.content)
    await server.assert_replays()
    assert [act.act for act in await logged(server)] == ["rules set", "rules reset"]
    assert await server.bot.db.read.all("SELECT * FROM house_rules") == []


async def test_a_file_with_one_move_adds_one_move_and_only_that_is_stored(server):
    before = len(here(server, "ki").moves)
    await upload(server, "ki", NOVA)
    await upload(server, "ki", b"purse: 5\nmoves: [{name: sweep, remove: true}]")
    assert len(here(server, "ki").moves) == before
    stored = json.loads(await server.bot.db.read.value("SELECT differences FROM house_rules"))
    assert stored.keys() == {"purse", "moves"}
    assert [move["name"] for move in stored["moves"]] == ["Nova", "Sweep"]
    assert yaml.safe_load(await exported(server, "ki", only_changes=True)) == stored
    offered = await server.alice.autocomplete(server.channel, "ki moves", "move", "nova")
    assert offered[0]["value"] == "Nova"


async def test_an_export_gives_another_server_the_same_rules(server):
    await upload(server, "ki", NOVA + b"\n- {name: Sweep, remove: true}")
    file = ("ki.yaml", await exported(server, "ki"))
    stranger, hall = elsewhere(server, server.env.create_user("Stranger"))
    await server.env.settle()
    await confirm(
        stranger, await stranger.slash(hall, "mod rules import", game="ki", file=file, reason="x")
    )
    assert server.bot.content.for_server("ki", hall.guild.id) == here(server, "ki")


async def test_undoing_one_change_keeps_the_later_ones(server):
    first = await set_rule(server, "blob", "hp", "12")
    await set_rule(server, "blob", "shield", "3")
    await confirm(server.mod, await server.mod.click(first.response, label="Undo"))
    assert (here(server, "blob").hp, here(server, "blob").shield) == (15, 3)
    await order(server, "rules reset", game="blob")
    shown = await server.mod.slash(server.channel, "mod rules show", game="blob")
    newest = components_of(shown.response)[0]["options"][0]["value"]
    await confirm(server.mod, await server.mod.select(shown.response, [newest]))
    shown = await server.mod.slash(server.channel, "mod rules show", game="blob")
    assert "shield: 8 → 3" in privately(shown)


async def test_a_stale_preview_is_shown_again_only_if_it_would_now_do_something_else(server):
    same, other = [
        await ask(server, "rules set", game="blob", rule=rule, value="9")
        for rule in ("hp", "shield")
    ]
    await set_rule(server, "blob", "hp", "12")
    await confirm(server.mod, other)
    assert "hp: 12 → 9" in text_of(await confirm(server.mod, same))
    assert (here(server, "blob").hp, here(server, "blob").shield) == (12, 9)


@pytest.mark.parametrize(
    ("raw", "said"),
    [
        (b"purs: 1", 'did you mean "purse"'),
        (b"round_limit: 0", "must be at least 1"),
        (b"moves: [{name: Punch, remove: true}]", "needs punch"),
        (b"moves: [{name: Nova}]", "kind: is missing"),
        (b"- 1", "set of keys"),
        (b"1: 2020-01-01", "ours.yaml"),
        (b"", "changes nothing"),
        (b"#" * 600_000, "larger than the limit"),
    ],
    ids=range(8),
)
async def test_a_bad_file_is_refused_in_plain_words(server, raw, said):
    assert said in privately(await upload(server, "ki", raw))
    assert await logged(server) == []


async def test_the_engine_has_the_last_word(server, monkeypatch, local_jobs):
    def refuse(content):
        raise Refused("Too slow to play.")

    monkeypatch.setattr(GAMES["blob"], "check_house_rules", refuse)
    assert "Too slow" in privately(await set_rule(server, "blob", "hp", "12"))


async def test_set_finds_rules_removes_entries_and_goes_back_to_the_default(server):
    offered = await server.mod.autocomplete(
        server.channel, "mod rules set", "rule", "kick dam", game="ki"
    )
    assert offered[0]["name"] == "moves > Kick > damage · 6"
    await set_rule(server, "ki", offered[0]["name"], "7%")
    await set_rule(server, "ki", "start moves", "Jump, Focus")
    await set_rule(server, "ki", "Masenko", "remove")
    await set_rule(server, "ki", "purse", "12,000")
    await set_rule(server, "ki", "purse", "default")
    shown = privately(await server.mod.slash(server.channel, "mod rules show", game="ki"))
    assert "damage: 6 → 7" in shown and "Masenko: removed" in shown and "purse" not in shown
    assert "More than one" in privately(await set_rule(server, "ki", "every hours", "1"))
    assert "Did you mean purse" in privately(await set_rule(server, "ki", "purs", "1"))


async def test_what_no_longer_fits_the_hosts_content_waits_and_the_rest_holds(server):
    await upload(server, "ki", b"start: {moves: [Nova]}\n" + NOVA + b"\n- {name: Sweep, damage: 9}")
    host = yaml.safe_load((SHIPPED / "ki.yaml").read_bytes()) | {"purse": 7}
    fewer = [move for move in host["moves"] if move["name"] != "Sweep"]
    await restart_with(server, "ki", host | {"moves": fewer})
    assert (here(server, "ki").purse, here(server, "ki").start.moves) == (7, ("Nova",))
    shown = privately(await server.mod.slash(server.channel, "mod rules show", game="ki"))
    assert "Not in force" in shown and "Sweep" in shown
    await restart_with(server, "ki", host)
    assert next(move for move in here(server, "ki").moves if move.name == "Sweep").damage == 9


def test_a_hosts_old_file_keeps_its_lists_and_takes_later_keys_from_the_shipped_one():
    content = load_content(Ki, SHIPPED / "released" / "ki.1.yaml")
    assert content.moves == released_content(Ki, 1).moves
    assert (content.overcome_percent, content.fleeing.at_move_zero) == (200, True)


async def test_a_file_may_write_keys_and_numbers_as_people_do(server):
    raw = b"Purse: 12,000\nmoves:\n- {Name: Nova, Kind: Ki, Damage: 40%, Price: '1,200'}"
    await upload(server, "ki", raw)
    ours = here(server, "ki")
    assert (ours.purse, ours.moves[-1].damage, ours.moves[-1].price) == (12_000, 40, 1200)
    said = text_of(await upload(server, "ki", b"moves: [{name: Zap, kind: ki, price: lots}]"))
    assert "moves > Zap > price: should be a whole number" in said

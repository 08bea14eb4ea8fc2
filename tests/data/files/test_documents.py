"""Config, content, profile and replay files, as people save them and past the limits."""

import json
import subprocess
import sys

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from bot.config import Config, load_config
from data.contents import SHIPPED, load_content
from data.files import documents
from data.files.documents import BadDocument, load_json, load_yaml, read_yaml, validate
from data.profiles import read_export, write_export
from data.replays import Replay, final_run, read_replay
from rules.catalog import GAMES
from rules.game import Player
from rules.inputs import Move
from rules.values import Refused

SAVED_AS = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
}
NAMES = ["Zoë", "孫悟空", "Иван", "مريم", "🔥"]

each_way = pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)


@each_way
def test_a_config_reads_the_same_however_it_was_saved(tmp_path, saved):
    path = tmp_path / "config.yaml"
    path.write_bytes(saved("# für später\ndatabase: 試合/é.db\nthreads: no\n"))
    config = load_config(path)
    assert (config.database, config.threads) == (tmp_path / "試合" / "é.db", False)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_content_reads_the_same_from_windows(tmp_path, game):
    text = (SHIPPED / f"{game.id}.yaml").read_text("utf-8")
    (tmp_path / "mine.yaml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_content(game, tmp_path / "mine.yaml") == load_content(game)


@each_way
@pytest.mark.parametrize("name", NAMES)
def test_replays_and_profiles_keep_names_in_any_script(tmp_path, saved, name):
    written = {"game": "blob", "players": [{"name": name}, {"name": "B"}]}
    (tmp_path / "r.json").write_bytes(saved(json.dumps(written, ensure_ascii=False, indent=1)))
    assert final_run(read_replay(tmp_path / "r.json")).game.players[0].name == name
    assert read_export(saved(write_export("ki", Player(name=name))), "ki", Player, "f").name == name


def test_an_accent_typed_as_two_characters_is_the_same_name():
    assert Player(name="Zoe\u0308") == Player(name="Zo\u00eb")


@pytest.mark.parametrize("name", ["18", "007", "1.10", "12:30", "0x2A", "1_000", "+1"])
def test_a_name_that_looks_like_a_number_stays_as_typed(name):
    assert read_yaml(f"name: {name}".encode(), Player, "f").name == name


@pytest.mark.parametrize("typed", ["10", "010", "+10", "10.0", "10.00"])
def test_a_number_is_read_in_decimal(typed):
    assert read_yaml(f"seat: {typed}\ndo: x".encode(), Move, "f").seat == 10


def test_another_encoding_is_refused_with_the_remedy():
    with pytest.raises(BadDocument, match="Save it as UTF-8"):
        load_yaml("name: Zoë".encode("cp1252"), "f")
    with pytest.raises(BadDocument, match="Save it as UTF-8"):
        load_json('{"name": "Zoë"}'.encode("cp1252"), "f")


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("```\na: 1\n```", "Remove the"),
        ("a:\n\tb: 1", "not tabs"),
        ("a:\u00a01\nb: 2", "non-breaking"),
    ],
)
def test_what_pasting_did_to_a_file_is_named(text, hint):
    with pytest.raises(BadDocument, match=hint):
        load_yaml(text.encode(), "f")


def test_a_repeated_key_is_named():
    with pytest.raises(BadDocument, match='f, line 3: the key "b" is there twice'):
        load_yaml(b"a:\n  b: 1\n  b: 2\n", "f")
    with pytest.raises(BadDocument, match='the key "b" is there twice'):
        load_json(b'{"a": {"b": 1, "b": 2}}', "f")


def test_a_misspelt_key_is_named_with_its_place_and_the_right_spelling():
    written = {
        "game": "blob",
        "players": [],
        "inputs": [{"seat": 0, "do": "x"}, {"saet": 1, "do": "x"}],
    }
    with pytest.raises(BadDocument) as refusal:
        validate(written, Replay, "f")
    assert 'inputs > entry 2 > saet: is not a known key (did you mean "seat"?)' in str(
        refusal.value
    )


def test_a_file_for_another_game_or_a_later_format_says_so():
    with pytest.raises(BadDocument, match="another game"):
        read_export(write_export("brawl", Player(name="A")).encode(), "ki", Player, "f")
    with pytest.raises(BadDocument, match="reads format 1"):
        read_export(b"format: 2\nname: A", "ki", Player, "f")
    with pytest.raises(BadDocument, match="reads format 1"):
        validate({"format": 2, "game": "blob", "players": []}, Replay, "f")


def alias_bomb():
    lines = ["k0: &k0 [x, x]"]
    return "\n".join(lines + [f"k{n}: &k{n} [*k{n - 1}, *k{n - 1}]" for n in range(1, 60)])


def alias_ladder():
    lines = ["k0: &k0 [x]"]
    return "\n".join(lines + [f"k{n}: &k{n} [*k{n - 1}]" for n in range(1, 400)])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (alias_bomb(), "aliases included"),
        (alias_ladder(), "nested deeper"),
        ("a: &a [*a]", "nested deeper"),
        ("[" * 5000, "nested deeper"),
        ("a: " + "x" * documents.YAML_LIMIT, "larger than the limit"),
        ("a: " + "9" * 5000, "impossible date or number"),
        ("a: 2026-13-45", "impossible date or number"),
        ("a: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
    ids=range(8),
)
def test_yaml_past_the_limits_is_refused(text, reason):
    with pytest.raises(BadDocument, match=reason):
        load_yaml(text.encode(), "f")


def test_aliases_and_merges_within_the_limits_work():
    loaded = load_yaml(b"a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}", "f")
    assert loaded["b"] == {"x": 1, "y": 3}


def test_json_past_the_limits_is_refused():
    with pytest.raises(BadDocument, match="nested too deeply"):
        load_json(b"[" * 100_000, "f")
    with pytest.raises(BadDocument, match="larger than the limit"):
        load_json(b" " * (documents.JSON_LIMIT + 1), "f")


TAGS = ["!!int ", "!!bool ", "!!float ", "!!timestamp ", "!!binary ", "!!set ", "<<: ", "&a ", "*a"]
PIECES = st.sampled_from(
    [*TAGS, "threads", "token", ": ", "\n", "- ", "[", "]", "{", "}", "? ", "x"]
)


@given(st.binary(max_size=40) | st.lists(PIECES, max_size=8).map("".join).map(str.encode))
def test_any_bytes_are_a_config_or_a_plain_refusal(raw):
    try:
        assert isinstance(read_yaml(raw, Config, "f"), Config)
    except BadDocument as refusal:
        assert str(refusal).startswith("f")


@pytest.mark.parametrize("tag", ["int", "bool", "float", "timestamp"])
@pytest.mark.parametrize("value", ["x", "''"])
def test_a_value_that_does_not_fit_its_tag_is_refused(tag, value):
    with pytest.raises(BadDocument):
        load_yaml(f"a: !!{tag} {value}".encode(), "f")


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 3)
    | st.sampled_from(["", "grab", "expired", "void"]),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)
KEYS = st.sampled_from(
    ["seat", "do", "notes", "join", "clock", "forfeit", "adjust", "to", "rewind", "end", "winners"]
)


@given(st.lists(st.dictionaries(KEYS, VALUES, min_size=1, max_size=2), max_size=3))
def test_any_inputs_replay_or_are_refused_in_words(inputs):
    written = {"game": "blob", "players": [{"name": "A"}, {"name": "B"}], "inputs": inputs}
    try:
        assert final_run(validate(written, Replay, "f"), "f").turn <= len(inputs) + 1
    except Refused as refusal:
        assert str(refusal).startswith("f")


@given(st.text(min_size=1, max_size=30))
def test_any_name_that_is_accepted_survives_export_and_import(name):
    try:
        player = validate({"name": name}, Player, "f")
    except BadDocument:
        return
    assert read_export(write_export("ki", player).encode(), "ki", Player, "f") == player
    assert yaml.safe_load(write_export("ki", player))["name"] == player.name


def test_an_upload_of_many_small_values_is_refused_before_its_end_is_read():
    flood = b"moves: [" + b"{a: b}, " * 8000 + b"}} this is not YAML"
    with pytest.raises(BadDocument, match="more than 8,192 values"):
        load_yaml(flood, "x.yaml", 64 * 1024)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", "line 1, column 1", "the file is empty"),
        ('{"game": "blob",\n "inputs": [', "line 2, column 13", "ends too early"),
        ('{"game": "blob"\n "seed": "a"}', "line 2, column 2", "a comma or a closing bracket"),
        ('{"dice": [1, 2,]}', "line 1", "remove the comma"),
        ("{“game”: “blob”}", "line 1, column 2", "straight double quotes"),
        ('{"game": blob}', "line 1, column 10", "straight double quotes"),
        ('{"game": "blob\n}', "line 1, column 15", "closing quote"),
        ('{"game": "blob" // mine\n}', "line 1, column 17", "comments"),
        ("```json\n{}\n```", "line 1, column 1", "``` lines"),
        ("{}\n{}", "line 2, column 1", "more after the closing bracket"),
    ],
)
def test_broken_json_is_explained_at_its_place(text, place, cause):
    with pytest.raises(BadDocument) as refusal:
        load_json(text.encode(), "a.json")
    assert str(refusal.value).startswith(f"a.json, {place}") and cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 'b", "quote is never closed"),
        ("a: [b", "closing bracket"),
        ("a: *kicks*", "needs quotes"),
        ("a: @bob", "needs quotes"),
        ("a: 1\nb\nc: 2", "colon is missing"),
        ("a: 1\n---\nb: 2", "second document"),
        ("a:\n    b: 1\n  c: 2", "indentation"),
    ],
)
def test_broken_yaml_is_explained_without_the_parsers_words(text, cause):
    with pytest.raises(BadDocument, match=cause):
        load_yaml(text.encode(), "a.yaml")


def test_content_loads_where_pyyaml_has_no_libyaml():
    script = """
import sys
sys.modules["yaml._yaml"] = None
import yaml
from data.contents import load_content
from rules.catalog import GAMES
print(yaml.__with_libyaml__, load_content(GAMES["blob"]).model_dump_json())
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == f"False {load_content(GAMES['blob']).model_dump_json()}"

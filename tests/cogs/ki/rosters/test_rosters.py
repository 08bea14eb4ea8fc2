"""/mod ki import and export."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from bot.members import finding
from data.ki import rosters
from tests.cogs.ki.dojo import amend, create, duel, sheet
from tests.moderating import ask, confirm, elsewhere, logged, order
from tests.server import buttons_of, components_of, privately, text_of

SAMPLES = Path(__file__).parents[4] / "docs" / "samples"


async def preview(server, text, name="roster.csv"):
    return await ask(server, "ki import", file=(name, text.encode() if type(text) is str else text))


async def bring(server, text, name="roster.csv"):
    return await confirm(server.mod, await preview(server, text, name))


async def roster(server, guild_id=None):
    rows = await rosters.snapshot(server.bot.db.read, guild_id or server.guild.id)
    return [(stored.owner_id, stored.sheet) for stored in rosters.read_snapshot(rows, 0)]


async def export(server, **options):
    file = (
        await server.mod.slash(server.channel, "mod ki export", **options)
    ).response.attachments[0]
    return await file.read(), file.filename


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


async def test_the_sample_community_moves_in_and_fights(server):
    await bring(server, (SAMPLES / "moves.csv").read_bytes())
    characters = (SAMPLES / "characters.csv").read_bytes()
    asked = await preview(server, characters)
    assert "4 new characters (1 unclaimed)" in privately(asked) and not await roster(server)
    await server.restart()
    await confirm(server.mod, asked)
    kale = await sheet(server, server.alice)
    assert (kale.power, kale.money, kale.items) == (12_000, 2500, ("Senzu Bean",) * 2)
    assert "Race: Saiyan" in privately(await server.alice.slash(server.channel, "ki sheet"))
    assert [s.dead for _, s in await roster(server)] == [False, False, False, True]
    await server.carol.slash(server.channel, "ki claim", character="unit 40")
    card = await server.mod.slash(server.channel, "mod ki requests")
    assert "carol\\_from\\_the\\_forum" in privately(card)
    await server.mod.click(card.response, label="Approve")
    assert (await sheet(server, server.carol)).name == "Unit 40"
    for name in ("moves.csv", "characters.csv"):
        assert "changes nothing" in privately(await preview(server, (SAMPLES / name).read_bytes()))
    ours = "house-rules.yaml", (SAMPLES / "house-rules.yaml").read_bytes()
    await order(server, "rules import", game="ki", file=ours)
    await server.duel("ki challenge")
    game = (await server.match()).game
    assert "Nova Beam" in game.players[0].moves and game.content.purse == 500


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            '\ufeffOur board\r\n\r\nCharacter;PL;Techniques\r\n;;\r\nGoku;"12,000";Jump, Focus\r\n',
        ),
        (
            "a.tsv",
            "NAME\tPower Level (base)\tMove 1\tMove 2\nGoku \t12 000\tjump\tFOCUS\nTotal\t5\t\t",
        ),
        ("a.csv", 'sep=,\n,name, power, moves,\n,Villains,,\n,Goku, 12k, "Punch / Jump / Focus",'),
        ("a.yaml", "characters:\n- {name: Goku, stats: {power: 12000}, moves: [Jump, Focus]}"),
        ("a.yml", "format: 1\nName: Goku\nPL: 12,000\nmoves: Jump; Focus"),
        (
            "a.xlsx",
            workbook(A=[["Hi"]], B=[[], ["Name", "PL", "Moves"], ["Goku", 12e3, "Jump\nFocus"]]),
        ),
    ],
    ids=range(6),
)
async def test_a_file_reads_the_same_however_it_was_saved(server, name, text):
    await bring(server, text, name)
    ((_, goku),) = await roster(server)
    assert (goku.name, goku.power, goku.moves, goku.details) == (
        "Goku",
        12000,
        ("Jump", "Focus"),
        {},
    )


async def test_every_problem_is_listed_at_once_and_the_bad_rows_come_back_as_a_file(server):
    rows = [
        "Name,Owner,Power,Speed,Moves,Status",
        "Good,Alice,5,5,,alive",
        "A,1.23E+17,12.000,fast,Masenco,asleep",
        ",Bob,5,5,,",
        "B,Bob,0,-1,,",
        "good,@alice,5,5,,",
        "C,Bob,12,000,5,Jump,alive",
        "Fine,Bob,5,5,,",
    ]
    asked = await preview(server, "\n".join(rows))
    for problem in (
        "Row 3 (A): Owner: “1.23E+17” is an id that the spreadsheet has rounded",
        "Row 3 (A): Power level: “12.000” could be a decimal or 12000",
        "Row 3 (A): Speed: “fast” is not a whole number",
        "Did you mean Masenko?",
        "should be alive or dead",
        "Row 4: has no name",
        "Row 5 (B): Power level: must be at least 1",
        "Row 5 (B): Speed: must be at least 0",
        "Row 6 (good): has the same name and owner as Row 2",
        "Row 7 (C): has more cells than the header",
    ):
        assert problem in privately(asked)
    assert not await roster(server)
    done = await server.mod.click(asked.response, label="Import the good rows")
    assert [s.name for _, s in await roster(server)] == ["Fine"]
    rest = (await done.response.attachments[0].read()).decode("utf-8-sig")
    header, *left = csv.reader(io.StringIO(rest))
    assert header == ["Import problem", *rows[0].split(",")]
    assert [",".join(row[1:]).replace("'", "") for row in left] == rows[1:-1]
    assert left[2][0] == "Row 4: has no name."
    await bring(server, rest.replace("B,Bob,0,'-1", "B,Bob,3,1"))
    assert [(s.name, s.details) for _, s in await roster(server)] == [("Fine", {}), ("B", {})]


async def pick(server, shown, placeholder, label):
    menu = next(c for c in components_of(shown.response) if placeholder in c.get("placeholder", ""))
    value = next(o["value"] for o in menu["options"] if o["label"].startswith(label))
    return await server.mod.select(shown.response, [value], custom_id=menu["custom_id"])


async def test_the_preview_shows_how_a_file_is_read_and_the_moderator_changes_that(server):
    text = "Name,Owner,Status,Rank\nHero,Might,Status,Secret\nPan,50,On hiatus,x\n"
    shown = await preview(server, text)
    assert "characters, with the header in row 1" in text_of(shown)
    assert "B: Owner → Owner" in text_of(shown) and "1 row can't come in" in text_of(shown)
    shown = await pick(server, shown, "header", "Row 2")
    assert "no column headed “Name”" in text_of(shown)
    assert [*buttons_of(shown.response)] == ["Cancel"]
    await server.restart()
    for column, use in {"A": "Name", "B": "Power", "C": "Kept", "D": "Left out"}.items():
        shown = await pick(server, await pick(server, shown, "a column", column), "What is", use)
    assert "B: Might → Power level" in text_of(shown) and not await roster(server)
    await confirm(server.mod, shown)
    ((_, pan),) = await roster(server)
    assert (pan.name, pan.power, pan.details) == ("Pan", 50, {"Listed Status": "On hiatus"})


async def test_a_sheet_can_be_read_as_another_kind_of_list_or_left_out(server):
    book = workbook(A=[["Name", "PL"], ["Pan", 5]], B=[["Name", "Zeni"], ["Old Sword", 9]])
    shown = await pick(server, await preview(server, book, "a.xlsx"), "kind", "Leave")
    shown = await pick(server, await pick(server, shown, "another sheet", "B"), "kind", "Items")
    await confirm(server.mod, shown)
    items = server.bot.content.for_server("ki", server.guild.id).items
    assert not await roster(server) and (items[-1].name, items[-1].price) == ("Old Sword", 9)


async def test_an_owner_who_was_never_searched_for_is_not_called_missing(server, monkeypatch):
    monkeypatch.setattr(finding, "_NAME_SEARCHES", 1)
    asked = await preview(server, "Name,Owner\nA,Alice\nB,Bob")
    assert "Row 2 (A): Owner: not looked up yet" in privately(asked)
    rest = (await confirm(server.mod, asked)).response.attachments[0]
    await bring(server, await rest.read(), rest.filename)
    assert [owner for owner, _ in await roster(server)] == [server.bob.id, server.alice.id]


async def test_more_problems_than_fit_a_message_come_as_a_file(server):
    asked = await preview(server, "Name,PL\n" + "".join(f"N{n},lots\n" for n in range(300)))
    assert len((await asked.response.attachments[0].read()).splitlines()) == 300


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 50_000_000)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.csv", "Name,PL\n" + "A,1\n" * 5001, "limit of 5,000"),
        ("a.yaml", "- {name: A}\n" * 5001, "limit of 5,000"),
        ("a.yaml", "- &a {name: A}\n- *a", "write the value out"),
        ("a.yaml", "- name: [", "not valid YAML"),
        ("a.csv", "Name,PL,Power level\nA,1,2", "both look like Power level"),
        ("a.csv", 'Name,Bio\nA,"Says hi\nB,Quiet\nC,Loud', "never closed"),
        ("a.csv", "Name\nZoë".encode("cp1252"), "CSV UTF-8"),
        ("a.csv", "Owner,PL\nBob,5", "no column headed “Name”"),
        ("a.csv", "Name,PL\n\u3164\u2800,5", "Name: needs at least one visible character"),
        ("a.csv", "Name,Moves\nA,Nova", "must come in before the characters"),
        ("a.yaml", "```\n- name: A\n```", "Remove the"),
        ("a.csv", "", "no rows under a header"),
        ("a.xlsx", b"PK\x03\x04 not really", "can't open this workbook"),
        ("a.xlsx", bomb, "too large once unpacked"),
        ("a.xlsx", workbook(A=[["Name", "Owner"], ["A", 123456789012345678]]), "has rounded"),
    ],
    ids=range(15),
)
async def test_a_file_that_cannot_be_trusted_is_refused_with_the_cause(server, name, text, said):
    assert said in privately(await preview(server, text() if callable(text) else text, name))


async def test_an_owner_is_an_id_a_mention_or_a_name_that_one_member_has(server):
    server.member("alex1", nick="Alex")
    server.member("alex2", nick="Alex")
    owners = [server.alice.id, server.bob.mention, "@CAROL", "Bob#1234", "Alex", 10**17 + 1, ""]
    await bring(server, "Name,Owner,PL\n" + "".join(f"N{n},{o},5\n" for n, o in enumerate(owners)))
    found = [server.alice.id, server.bob.id, server.carol.id, server.bob.id, 0, 0, 0]
    assert [owner for owner, _ in await roster(server)] == found


async def test_names_are_found_on_a_server_too_large_for_one_search(server):
    members = [server.member(f"player{n}") for n in range(130)]
    await bring(server, "Name,Owner\nA,player1\nB,Player129\nC,player130")
    assert [owner for owner, _ in await roster(server)] == [members[1].id, members[129].id, 0]


@pytest.mark.parametrize("file_format", ["csv", "xlsx", "yaml"])
async def test_an_export_imports_back_and_holds_no_formula(server, file_format):
    details = {"=Race": "@SUM(1)", "Age": "007"}
    await create(server, server.alice, "=1+1", bio='-a;+b\n"c", é', details=details, moves=())
    await create(server, server.alice, "'=x", items=("Rice Ball", "Senzu Bean", "Rice Ball"))
    await create(server, server.bob, "null", dead=True, master=True, dragonballs={"Namek": 2})
    await bring(server, "Name,Owner\nStray,+gone")
    raw, name = await export(server, format=file_format)
    if file_format != "yaml":
        rows = (
            openpyxl.load_workbook(io.BytesIO(raw)).active.values
            if file_format == "xlsx"
            else csv.reader(io.StringIO(raw.decode("utf-8-sig")))
        )
        assert not [cell for row in rows for cell in row if str(cell).startswith(tuple("=+-@"))]
    assert "changes nothing" in privately(await preview(server, raw, name))
    stranger, hall = elsewhere(server, server.env.create_user("Stranger"))
    await server.env.settle()
    await confirm(
        stranger, await stranger.slash(hall, "mod ki import", file=(name, raw), reason="x")
    )

    def essence(found):
        return [s.but(listed_owner=None, items=sorted(s.items)) for _, s in found]

    assert essence(await roster(server, hall.guild.id)) == essence(await roster(server))
    for what in ("moves", "items"):
        again = await preview(server, *await export(server, what=what, format=file_format))
        assert "changes nothing" in privately(again)


async def test_a_row_changes_only_its_owners_character_and_only_its_columns(server):
    await create(server, server.alice, "Goku", speed=7)
    await create(server, server.bob, "Goku")
    asked = await preview(server, "Name,Owner,PL\nGoku,Alice,50\nGoku,Carol,60")
    assert "Power level: 1,000 → 50" in privately(asked)
    await confirm(server.mod, asked)
    assert [(s.power, s.speed) for _, s in await roster(server)] == [
        (50, 7),
        (1000, 500),
        (60, 500),
    ]


async def test_a_row_for_someone_who_has_entered_a_battle_is_shown_again_and_then_waits(server):
    text = "Name,Owner,PL\nGoku,Alice,50\nNew,Carol,60"
    asked = await preview(server, text)
    await duel(server)
    again = await confirm(server.mod, asked)
    assert "waits until their battle ends" in text_of(again) and len(await roster(server)) == 2
    await confirm(server.mod, again)
    assert [s.power for _, s in await roster(server)] == [1000, 1000, 60]
    assert "changes nothing" in privately(await preview(server, text))
    await order(server, "end", match=1, result="void")
    assert [s.power for _, s in await roster(server)] == [50, 1000, 60]


async def test_one_workbook_brings_moves_items_and_the_characters_who_use_them(server):
    book = workbook(
        Cast=[["Name", "PL", "Moves", "Items"], ["Goku", 5, "Nova", "2 Elixirs"]],
        Moves=[
            ["Name", "Type", "Dmg", "Remove"],
            ["Nova", "Beam", 40],
            ["Masenko", None, None, "x"],
        ],
        Shop=[["Name", "Price", "Heals", "Radar"], ["Elixir", 5, "50%"]],
    )
    await bring(server, book, "board.xlsx")
    ((_, goku),) = await roster(server)
    assert (goku.moves, goku.items) == (("Nova",), ("Elixir", "Elixir"))
    assert "Masenko" not in server.bot.content.for_server("ki", server.guild.id).start.moves
    assert [act.act for act in await logged(server)] == ["ki import", "rules import"]


async def test_an_import_is_undone_but_for_characters_played_since(server):
    await create(server, server.alice, "Goku")
    done = await bring(server, "Name,Owner,PL\nGoku,Alice,50\nPan,Bob,60\nUub,Carol,70")
    await server.bob.slash(server.channel, "ki train", stat="power")
    await amend(server, server.alice, power=55)
    await confirm(server.mod, await server.mod.click(done.response, label="Undo the characters"))
    assert [(s.name, s.power) for _, s in await roster(server)] == [("Goku", 1005), ("Pan", 100)]


async def test_a_moderators_own_rows_wait_for_a_second_moderator(server):
    await create(server, server.mod, "Mine")
    text = "Name,Owner,PL\nMine,Morgan,9000\nAlso,Morgan,8000"
    await bring(server, text)
    assert [(o, s.power) for o, s in await roster(server)] == [(server.mod.id, 1000), (0, 8000)]
    assert "changes nothing" in privately(await preview(server, text))
    colleague = server.member("Max", roles=[server.guild.roles["Staff"]])
    for number in (1, 2):
        await order(server, "ki approve", colleague, request=number)
    assert [(o, s.power) for o, s in await roster(server)] == [
        (server.mod.id, n) for n in (9000, 8000)
    ]


async def test_a_table_is_known_for_what_it_is_by_its_headers(server):
    await bring(server, "Name,Price,Description\nOld Sword,5,Notched")
    await bring(server, "Name,Price\nMasenko,7")
    await bring(server, "Name,Type,Dmg\nHit and Run,melee,7")
    row = 'Pan,Saiyan,5,Shy,"Hit and Run, Jump, and Focus & Masenko",Old Sword'
    await bring(server, "Name,Type,PL,Notes\nUub,Human,5,Shy")
    await bring(server, f"Name,Type,PL,Notes,Moves,Items\n{row}")
    (_, uub), (_, pan) = await roster(server)
    assert uub.details == {"Type": "Human", "Notes": "Shy"}
    assert (pan.moves, pan.items) == (("Hit and Run", "Jump", "Focus", "Masenko"), ("Old Sword",))
    moves = server.bot.content.for_server("ki", server.guild.id).moves
    assert [move.price for move in moves if move.name == "Masenko"] == [7]


async def test_a_row_that_could_be_either_of_two_characters_needs_an_owner(server):
    await create(server, server.alice, "Goku")
    await create(server, server.bob, "Goku")
    assert "Add an Owner column" in privately(await preview(server, "Name,PL\nGoku,7"))


async def test_two_previews_of_one_file_import_it_once(server):
    for asked in [await preview(server, "Name,Owner,PL\nPan,Bob,5") for _ in range(2)]:
        await confirm(server.mod, asked)
    assert len(await roster(server)) == 1


async def test_a_long_move_list_is_read_a_page_at_a_time(server):
    await bring(server, "Move,Kind,Damage\n" + "".join(f"Art {n},ki,20\n" for n in range(100)))
    pages = [await server.alice.slash(server.channel, "ki moves")]
    seen = privately(pages[0])
    while buttons_of(pages[-1].response)["Next"]:
        pages.append(await server.alice.click(pages[-1].response, label="Next"))
        seen += text_of(pages[-1])
    assert len(pages) == 4 and not any(page.followups for page in pages)
    assert all(seen.count(f"**Art {n}**") == 1 for n in range(100))


async def test_a_blank_cell_changes_nothing_on_a_sheet_and_none_empties_a_list(server):
    await create(server, server.alice, "Goku")
    bare, _ = await export(server)
    goods = {"items": ("Senzu Bean",), "dragonballs": {"Earth": 2}}
    story = {"bio": "A farmer.", "details": {"Race": "Saiyan"}, "master": True, "dead": True}
    await amend(server, server.alice, **goods, **story)
    before = await sheet(server, server.alice)
    asked = await preview(
        server, "Name,PL,Moves,Items,Dragonballs,Bio,Race,Is master,Dead\nGoku,7,,,,,,,"
    )
    assert "keeps their Moves, Items and Dragonballs" in privately(asked)
    await confirm(server.mod, asked)
    assert await sheet(server, server.alice) == before.but(power=7)
    for text, name in (
        ("Name,Items,Dragonballs\nGoku,none,-", "a.csv"),
        ("{name: Goku, items: [], dragonballs: {}}", "a.yaml"),
        (bare, "export.csv"),
    ):
        await amend(server, server.alice, **goods)
        await bring(server, text, name)
        goku = await sheet(server, server.alice)
        assert (goku.items, goku.dragonballs) == ((), {}), name


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Comet,physical,9,needs Kaiokn,,", "Did you mean Kaioken?"),
        ("Comet,physical,9,,SSJ,", "both have the alias SSJ"),
        ("Senzu Bean,physical,9,,,", "has the name of a move"),
        ("Punch,,,,,yes", "needs punch"),
    ],
)
async def test_a_move_that_does_not_fit_the_others_is_handed_back_alone(server, row, reason):
    text = f"Name,Type,Damage,Effects,Aliases,Remove\nFirst,ki,9,,,\n{row}\nLast,ki,9,needs First,,"
    done = await bring(server, text)
    assert "Imported 2 changes" in privately(done)
    _, back = csv.reader(io.StringIO((await done.response.attachments[0].read()).decode()))
    assert reason in back[0] and back[1:] == row.split(",")


async def test_techniques_are_read_as_their_authors_word_them(server):
    moves = [
        ["Technique", "Type", "Dmg", "Price", "Effect", "Requirements"],
        ["Leech", "ki", "9%", "Not for sale", "Drains 50%, AoE, 2 round cooldown", "Race: Kai"],
        ["Nova", "ki", "9%", 0, "", "100k PL"],
    ]
    cast = [["Name", "Owner", "PL", "Race"], ["Shin", "Alice", "100k", "Kai"]]
    asked = await preview(server, workbook(Cast=cast, Moves=moves), "all.xlsx")
    assert "needs “" not in privately(asked)
    await confirm(server.mod, asked)
    leech = server.bot.content.for_server("ki", server.guild.id).moves[-2]
    assert leech.effects == "needs Race: Kai, drain 50%, all enemies, cooldown 2 rounds"
    assert leech.price is None
    for power in (99_999, 100_000):
        await amend(server, server.alice, power=power)
        await server.alice.slash(server.channel, "ki shop", buy="Nova")
        assert (await sheet(server, server.alice)).knows("Nova") == (power == 100_000)


async def test_a_multiplier_takes_the_place_of_a_listed_forms_percent(server):
    def form():
        moves = server.bot.content.for_server("ki", server.guild.id).moves
        found = next(move for move in moves if move.name == "Super Saiyan")
        return found.raises.power, found.raises.speed, found.effects

    for column in ("Effect", "Multiplier"):
        cell = "power x50" if column == "Effect" else "x50"
        await bring(server, f"Move,Type,{column}\nSuper Saiyan,form,{cell}")
        assert form() == (0, 25, "power x50")
        await bring(server, "Move,Type,Raises power\nSuper Saiyan,form,30%")
        assert form() == (30, 25, "")

"""A game master's saga, from the imported roster to the traded loot."""

import json
import re
from pathlib import Path

from data.ki.store import CHARACTERS
from rules.ki.combat import aftermath
from rules.ki.combat.order import owed
from tests.cogs.hosting.steps import agree, host
from tests.cogs.ki.dojo import Screen, create, decide, say, sheet
from tests.cogs.ki.saga.steps import ask, bring, panel, raid, rule
from tests.moderating import order
from tests.server import buttons_of, privately, text_of

SAMPLES = Path(__file__).parents[4] / "docs" / "samples"
CAST = """Name,Owner,Power,Speed,Items,Zeni
Tarro,Alice,1000,0,,70
Radda,Bob,1000,0,,0
Glacier,NPC (hidden),"2,468",0,Senzu Bean,0
Imp,NPC,400,0,,0"""
GLACIERS_STATS = re.compile(r"18,?437|1,?063|\b911\b|\b347\b")


async def named(server, name):
    names = await CHARACTERS.names(server.bot.db.read, server.guild.id, None)
    return await CHARACTERS.get(server.bot.db.read, next(n for n in names if names[n] == name))


def moves(numbers, move):
    return "\n".join(f"{number}. {move}" for number in numbers if number)


async def test_four_players_beat_a_hidden_boss_and_two_minions_and_trade_the_loot(server):
    mod, fourth = server.mod, server.member("Moderator 2", roles=[server.staff])
    members = [server.alice, server.bob, server.carol, fourth]
    await bring(server, (SAMPLES / "saga-techniques.csv").read_bytes())
    assert "2 NPCs" in privately(await bring(server, (SAMPLES / "saga-roster.csv").read_bytes()))
    boss = await named(server, "Glacier")
    sides = "Tarro, Radda, Unit 9, Bramble vs Glacier, Imp x2"
    match = await raid(server, sides, members, stakes="wounds", rewards="10% power, 1,000 zeni")
    assert [p.name for p in match.game.players[4:]] == ["Glacier", "Imp 1", "Imp 2"]
    assert match.game.sides(match.state) == ((0, 1, 2, 3), (4, 5, 6)) and not match.terms.rated
    assert "closed" in privately(await server.member("Sam").slash(await server.board(), "ki join"))

    while match.state.round == 1:
        seat, numbers = next(iter(owed(match.state).items()))
        before = match.input_count
        if seat < 4:
            await say(server, members[seat], moves(numbers, f"kick at Imp {seat % 2 + 1}"))
        else:
            text = f"Glacier: {moves(numbers, 'punch at Tarro')}\nImp: {moves(numbers, 'wait')}"
            await say(server, mod, text)
        match = await server.match()
        assert match.input_count == before + 1, text_of(await server.last_post())
    report = await server.last_post()
    assert match.state.standing(1) == (4,) and len(text_of(report)) < 2000
    assert "Take back" not in buttons_of(report)
    full = privately(await server.alice.click(report, label="Full report"))
    assert "of 12,000" in full and not GLACIERS_STATS.search(full)

    await server.restart()
    match = await rule(
        server, "Damage or effect", seats=[4], what="damage 100%", reason="A rockfall"
    )
    assert aftermath.at_mercy(match.state) == [4, 5, 6]
    await decide(server, server.alice, "steal Senzu Bean from Glacier")
    await decide(server, server.bob, "kill Imp 1")
    await decide(server, server.carol, "take money from Imp 2")
    assert (await server.match()).run.outcome.winners == (0, 1, 2, 3)
    tarro, unit = await sheet(server, server.alice), await sheet(server, server.carol)
    assert (tarro.power, tarro.money, tarro.items) == (13_200, 3500, ("Rice Ball", "Senzu Bean"))
    assert tarro.wounds and unit.money == 1100 and await named(server, "Glacier") == boss
    await server.assert_replays()

    trade = await Screen.open(server, server.alice, "ki sheet", character="Radda")
    await trade.press("Trade")
    await trade.choose("Give an item", "Senzu Bean")
    await trade.press("Offer")
    await server.bob.click(server.channel.last_message, label="Accept")
    assert (await sheet(server, server.bob)).items == ("Senzu Bean",)

    board = await server.board()
    story = await server.alice.slash(server.channel, "match story")
    page = re.sub(r'data:[^"]*|<style.*</style>', "", await attached(server, story), flags=re.S)
    card = privately(await server.alice.slash(server.channel, "ki sheet", character="Glacier"))
    public = [page, card, *(json.dumps(text_of(message)) for message in board.history())]
    assert "The game master" in page and not [
        text for text in public if GLACIERS_STATS.search(text)
    ]
    assert "only a moderator" in privately(await server.alice.slash(server.channel, "match export"))
    await agree(mod, await mod.slash(server.channel, "mod ki npc", name="Glacier", hidden=False))
    assert "18437" in await attached(
        server, await server.alice.slash(server.channel, "match export")
    )


async def attached(server, result):
    return (await result.response.attachments[0].read()).decode()


async def test_an_npc_is_the_servers_and_only_a_moderator_with_no_stake_hosts_one(server):
    alice, mod = server.alice, server.mod
    await bring(server, CAST)
    await create(server, mod, "Mine")
    assert "NPC" in privately(await alice.slash(server.channel, "ki claim", character="Imp"))
    assert "Glacier" not in text_of((await alice.slash(server.channel, "ki rankings")).response)
    exported = await attached(server, await mod.slash(server.channel, "mod ki export"))
    assert "Glacier,NPC (hidden)," in exported and "Imp,NPC," in exported
    await bring(server, "Name,Owner,Power\nGlacier,NPC,3000\nImp,Carol,5")
    glacier, imp = await named(server, "Glacier"), await named(server, "Imp")
    assert (glacier.body.hidden, glacier.body.power, imp.owner_id) == (True, 3000, 0)

    for by, why, options in [
        (alice, "only a moderator", {"sides": "Tarro vs Glacier"}),
        (mod, "another moderator", {"sides": "Mine vs Glacier", "stakes": "death"}),
        (mod, "two sides", {"sides": "Tarro, Radda, Glacier"}),
        (mod, "only one of them", {"sides": "Tarro x2 vs Glacier"}),
        (mod, "there twice", {"sides": "Tarro vs Glacier, Glacier"}),
        (mod, "2 to 12", {"sides": "Tarro, Radda vs Glacier x11"}),
        (mod, "Set the stakes", {"sides": "Tarro vs Glacier", "rewards": "5 exp"}),
        (mod, "neither an item", {"sides": "Tarro vs Glacier", "rewards": "a pony"}),
    ]:
        assert why in text_of(await host(server, "ki", by, **options))

    await agree(mod, await mod.slash(server.channel, "mod ki npc", name="Radda"))
    await agree(mod, await mod.slash(server.channel, "mod ki npc", name="Ogre", hidden=True))
    radda, ogre = await named(server, "Radda"), await named(server, "Ogre")
    assert (radda.owner_id, radda.body.npc, ogre.body.hidden) == (0, True, True)
    match = await raid(server, "Mine vs Ogre", [mod])
    assert match.seats[1].computer and match.seats_of(mod.id) == (0,)


async def test_a_game_master_posts_for_several_by_message_or_form_and_takes_it_back(server):
    mod = server.mod
    await bring(server, CAST)
    match = await raid(server, "Glacier, Imp x2 vs Tarro, Radda", [server.alice, server.bob])
    assert match.awaited_members == (mod.id,) and match.own_seat(mod.id) is None
    assert "Your move" in privately(await mod.slash(server.channel, "match list"))

    refused = await say(server, mod, "Imp 1: 1. block\nGlacier: 1. kick x3 at Tarro")
    assert "in private" in text_of(refused) and (await server.match()).input_count == 0
    board = await say(server, mod, "**Imp 1, Imp 2:** 1. block\nGlacier\n1. kick at Tarro")
    assert list(owed((await server.match()).state)) == [3, 4] and "damage)" not in text_of(board)
    await mod.click(board, label="Take back")
    assert list(owed((await server.match()).state)) == [0, 1, 2]

    read_back = await say(server, mod, "Imp 2: 1. the imp leaps up and kicks Radda")
    assert "Imp 2: 1. Kick at Radda" in text_of(read_back)
    await mod.click(read_back, label="Post")
    whose = await say(server, mod, "1. block")
    assert {"Glacier", "Imp 1", "All of them"} <= buttons_of(whose).keys()
    await mod.click(whose, label="Cancel")
    form = await mod.click(
        (await mod.slash(await server.board(), "match status")).response, label="Post moves"
    )
    preview = await mod.submit_modal(form, {"seat 0": "1. kick at Tarro", "seat 1": "block"})
    assert "148 damage" in privately(preview)
    await mod.click(preview.response, label="Post")
    posted = [fighter.posted[1] for fighter in (await server.match()).state.fighters[:3]]
    assert [(a.move, a.target) for a in posted] == [("Kick", 3), ("Block", None), ("Kick", 4)]
    await server.assert_replays()


async def test_a_game_master_keeps_a_referees_powers(server):
    alice, bob, mod = server.alice, server.bob, server.mod
    other = server.member("Max", roles=[server.staff])
    await bring(server, CAST + "\nStray,Carol,500,0,,0")
    sides = "Tarro, Radda vs Glacier"
    await raid(server, sides, [alice, bob], stakes="death", options="no closed")
    assert "host or a moderator" in text_of(await panel(server, alice))
    assert "not an effect" in privately(await ask(server, "Damage or effect", seats=[0], what="ow"))

    asked = await ask(server, "Damage or effect", seats=[0, 1], what="Damage 30%, heal 100")
    await agree(mod, asked)
    match = await rule(server, "Reinforce", npcs="Imp x2", side=["1"], voice=["normal"])
    assert [f.ki for f in match.state.fighters] == [800, 800, 2468, 400, 400]
    assert match.state.standing(1) == (2, 3, 4) and match.seats[4].computer == "normal"
    joining = await server.carol.slash(await server.board(), "ki join")
    await server.carol.click(joining.response, label="Help Tarro and Radda")
    match = await rule(server, "Put out", seats=[5], what=["send away"])
    assert match.state.fighters[5].status == "withdrew"
    match = await rule(server, "Voices", other, seats=[2, 3], voice=["me"])
    assert (match.seats_of(other.id), match.seats_of(mod.id)) == ((2, 3), ())
    await mod.slash(await server.board(), "referee extend", by="1h")
    assert "2,468" in privately(await mod.click(await panel(server), label="NPC sheets"))
    await rule(server, "Show stats", seats=[2])
    assert "power 2,468" in text_of(await server.last_post())
    assert not (await named(server, "Glacier")).body.hidden

    await rule(server, "Put out", seats=[0, 1], what=["knock out"])
    acts = await server.bot.db.read.column("SELECT act FROM mod_log WHERE match_id IS NOT NULL")
    assert acts == ["ruling", "reinforce", "ruling", "voice", "extend", "show", "ruling"]
    await server.assert_replays()


async def test_stats_stay_shown_after_a_rewind(server):
    await bring(server, CAST)
    await raid(server, "Tarro vs Glacier", [server.alice])
    await say(server, server.alice, "1. wait")
    await rule(server, "Show stats", seats=[1])
    await order(server, "rewind", turn="#1", match=1)
    await server.restart()
    match = await server.match()
    assert match.awaited_members == (server.alice.id,) and not match.game.setup.secret
    assert not (await named(server, "Glacier")).body.hidden
    await server.assert_replays()


async def test_an_npc_robs_its_loser_and_an_erased_game_master_leaves_no_writing(server):
    mod, read = server.mod, server.bot.db.read
    await bring(server, CAST)
    await raid(server, "Imp vs Tarro", [server.alice], stakes="wounds")
    await say(server, mod, "1. kick - It shrieks with glee.")
    await rule(server, "Put out", seats=[1], what=["knock out"])
    assert "stakes are wounds" in text_of(await say(server, mod, "kill"))
    await decide(server, mod, "take money")
    tarro = await sheet(server, server.alice)
    assert (tarro.money, tarro.dead, tarro.record.losses) == (0, False, 1)
    assert (await named(server, "Imp")).body.money == 0
    voided = await mod.slash(
        server.channel, "mod correct", match=1, result="void", reason="Too hard"
    )
    await agree(mod, voided)
    assert (await sheet(server, server.alice)).money == 70

    assert "shrieks" in await attached(server, await mod.slash(server.channel, "privacy export"))
    await agree(mod, await mod.slash(server.channel, "privacy delete"))
    assert not await read.column("SELECT notes FROM inputs WHERE notes IS NOT NULL")
    assert (await server.match()).seats[0].controller_id is None
    await server.assert_replays()


async def test_the_computer_plays_a_full_house_and_a_game_master_may_go_away_or_give_up(server):
    mod = server.mod
    await bring(server, CAST)
    await raid(server, "Imp x10, Glacier vs Tarro", [server.alice], stakes="death")
    assert "room for 0" in privately(
        await ask(server, "Reinforce", npcs="Imp", side=["0"], voice=["me"])
    )
    form = await mod.click(await server.last_post(), label="Post moves")
    preview = await mod.submit_modal(form, {"seat 0": "1. block", "rest": "Glacier: 1. block"})
    await mod.click(preview.response, label="Post")
    match = await rule(server, "Voices", seats=range(1, 9), voice=["easy"])
    assert list(owed(match.state)) == [9] and match.seats_of(mod.id) == (0, 9, 10)

    await mod.slash(server.channel, "match away", duration="1d")
    assert (await server.match()).paused_by == "away"
    await agree(mod, await mod.slash(server.channel, "match forfeit"))
    assert (await server.match()).state.standing(0) == tuple(range(1, 9))
    match = await rule(server, "Put out", seats=[11], what=["knock out"])
    assert match.over and not (await sheet(server, server.alice)).dead
    assert not [m for m in (await server.board()).history() if "Rematch" in buttons_of(m)]
    await server.assert_replays()


async def test_eleven_losers_fit_the_board_and_stats_shown_mid_battle_can_be_shown_again(server):
    mod = server.mod
    await bring(server, CAST)
    await raid(server, "Tarro vs Glacier x11", [server.alice], stakes="death")

    async def show():
        await agree(
            mod, await mod.slash(server.channel, "mod ki npc", name="Glacier", hidden=False)
        )
        return await server.match()

    assert (await show()).game.keeps_secrets()
    await rule(server, "Put out", seats=range(1, 12), what=["knock out"])
    assert "Spare Glacier 8" in buttons_of(await server.last_post())
    await decide(server, server.alice, "kill Glacier 11")
    await agree(mod, await mod.click(await panel(server), label="Skip turn"))
    assert (await sheet(server, server.alice)).power == 1150
    assert not (await show()).game.keeps_secrets()
    await server.assert_replays()


async def test_a_demoted_game_master_neither_voices_nor_referees_until_replaced(server):
    mod, other = server.mod, server.member("Max", roles=[server.staff])
    await bring(server, CAST)
    await raid(server, "Imp vs Tarro", [server.alice], stakes="wounds", rewards="500 zeni")
    asked = await mod.slash(await server.board(), "match forfeit")
    server.env.backend.get_member(server.guild.id, mod.id).role_ids.remove(server.staff.id)
    assert "no longer moderate" in text_of(await say(server, mod, "1. kick"))
    assert "no longer moderate" in text_of(await agree(mod, asked))
    assert "took a moderator" in text_of(await panel(server))
    assert (await server.match()).input_count == 0
    board = next(m for m in (await server.board()).history() if "Call a referee" in buttons_of(m))
    assert "told the moderators" in privately(
        await server.alice.click(board, label="Call a referee")
    )
    await rule(server, "Voices", other, seats=[0], voice=["me"])
    await say(server, other, "1. kick")
    assert (await server.match()).run.waiting == (1,)


async def test_stats_shown_by_an_undo_open_past_battles_and_change_no_reward(server):
    mod = server.mod
    await bring(server, CAST.replace(" (hidden)", ""))
    hiding = await bring(server, "Name,Owner\nGlacier,Staff NPC (hidden)")
    await raid(server, "Tarro vs Glacier", [server.alice], stakes="wounds")
    await rule(server, "Put out", seats=[1], what=["knock out"])
    await agree(mod, await mod.click(await panel(server), label="Skip turn"))
    assert (await server.match()).game.keeps_secrets()
    await agree(mod, await mod.click(hiding.response, label="Undo the characters"))
    assert not (await server.match()).game.keeps_secrets()
    drawn = await mod.slash(server.channel, "mod correct", match=1, result="draw", reason="Even")
    await agree(mod, drawn)
    assert (await sheet(server, server.alice)).power == 1050  # 5% of an equal, not of 2,468.


async def test_a_need_that_nobody_could_meet_is_refused_or_pointed_out(server):
    async def preview(need):
        text = f"Name,Type,Damage,Price,Effects\nComet,physical,10%,5,needs {need}"
        file = ("moves.csv", text.encode())
        return await server.mod.slash(server.channel, "mod ki import", file=file)

    await bring(server, "Name,Owner,Power,Race,Moves,Zeni\nTarro,Alice,1000,Saiyan,Super Saiyan,9")
    mistyped = await preview("Kaiokn")
    assert "Did you mean Kaioken?" in privately(mistyped)
    assert "Import" not in buttons_of(mistyped.response)
    assert "no sheet has that race yet" in privately(await preview("race Sayan"))
    for need in ("Saiyan", "Super Saiyan 9", "Kaioken or Moonwalk"):
        asked = await preview(need)
        assert "names no move" in privately(asked) and "Import" in buttons_of(asked.response), need
    for need in ("race Human or Saiyan", "power 2k", "SSJ"):
        asked = await preview(need)
        assert "needs “" not in privately(asked), need
    await agree(server.mod, asked)
    await server.alice.slash(server.channel, "ki shop", buy="Comet")
    assert (await sheet(server, server.alice)).knows("Comet")

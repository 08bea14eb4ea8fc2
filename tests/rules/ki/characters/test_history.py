from dataclasses import replace

from rules.ki.characters import afterlife
from rules.ki.characters.changes import between
from rules.ki.characters.history import Cause, Entry, add_up
from rules.ki.characters.sheets import HOUR, Sheet
from tests.rules.ki.bouts import CONTENT

GOKU = Sheet(name="Goku", power=1000)


def without(undone, *acts):
    """Each act is a kind and a function of the sheet, a day after the one before."""
    sheet, entries = GOKU, [Entry(0, 1, 0, Cause("", 0, "opening"), {}, GOKU)]
    for number, (kind, act) in enumerate(acts, 1):
        cause = Cause("", number * 24 * HOUR, kind)
        before = sheet.at(cause.at)
        sheet = act(before)
        entries.append(Entry(number, 1, number, cause, between(before, sheet)))
    assert add_up(entries).sheet == sheet
    return add_up([replace(entry, undone=entry.id == undone) for entry in entries]).sheet


KILLED = "battle", lambda sheet: afterlife.die(CONTENT, sheet, 0)


def test_without_the_first_death_the_second_does_not_lead_to_hell():
    sheet = without(1, KILLED, KILLED)
    assert (sheet.realm(0), sheet.record.deaths) == ("in the next dimension", 1)


def test_leave_does_not_outlast_the_death_that_it_was_from():
    assert without(1, KILLED, ("play", lambda s: s.but(on_leave_until=1e9))) == GOKU


def test_a_wish_lapses_without_its_dragonballs():
    def wish(sheet):
        return afterlife.wish_back(afterlife.summon_dragon(CONTENT, sheet, "Earth"), "Earth", 0)

    found = "given", lambda sheet: sheet.with_dragonballs({"Earth": 7})
    sheet = without(2, KILLED, found, ("play", wish))
    assert (sheet.dead, sheet.wished_back_by, sheet.dragonballs) == (True, (), {})


def test_wounds_that_a_rest_has_healed_are_not_taken_off_later_ones():
    beaten = "battle", lambda s: s.but(wounds=1000, resting_until=39 * HOUR, rest_is_forced=True)
    assert without(1, beaten, ("battle", lambda s: s.but(wounds=200))).wounds == 200


def test_a_number_that_a_moderator_set_outlives_an_undone_grant_but_not_a_void_battle():
    stated = "stated", lambda sheet: sheet.but(money=600)
    assert without(1, ("given", lambda s: s.but(money=500)), stated).money == 600
    assert without(1, ("battle", lambda s: s.but(money=500)), stated).money == 100


def test_a_victor_gives_up_only_the_missing_spoils_and_not_what_the_loser_ate():
    before = GOKU.but(items=("Senzu Bean",))
    robbed = between(before, before.but(money=700))
    short = {9: {"money": 500, "items/Senzu Bean": 1}}
    entries = [
        Entry(0, 1, 0, Cause("", 0, "opening"), {}, before),
        Entry(1, 1, 1, Cause("", 0, "battle"), robbed, unpaid=short),
    ]
    assert add_up(entries).sheet == before.but(money=200)

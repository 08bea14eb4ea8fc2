"""Trades and gifts. A Senzu Bean costs 250, and the dearest item 2,500."""

import pytest

from rules.ki.characters import trades
from rules.ki.characters.sheets import Sheet
from rules.ki.characters.trades import Deal
from rules.values import Refused
from tests.rules.ki.bouts import CONTENT

BEAN, BALL = {"items/Senzu Bean": 1}, {"dragonballs/Earth": 1}


@pytest.mark.parametrize(
    ("gives", "gets", "lately", "is_gift"),
    [
        ({}, {"money": 1}, 0, True),
        ({"money": 124}, BEAN, 0, True),
        ({"money": 125}, BEAN, 0, False),
        ({"money": 125}, BEAN, 1, True),
        ({"money": 250}, BEAN, 9000, False),
        ({"money": 1249}, BALL, 0, True),
        ({"dragonballs/Namek": 1}, BALL, 0, False),
    ],
)
def test_a_gift_is_more_than_twice_the_worth_with_recent_gains(gives, gets, lately, is_gift):
    assert trades.is_gift(CONTENT, gives, gets, lately) == is_gift


@pytest.mark.parametrize(
    ("partner", "why"),
    [
        ({"items": ("Rice Ball",) * 50}, "more than 50 items"),
        ({"money": 10**15}, "can't hold more"),
        ({"dead": True}, "next dimension"),
        ({"hiatus": True}, "on hiatus"),
    ],
)
def test_a_trade_is_refused_if_the_partner_cannot_take_it(partner, why):
    giver = Sheet(name="A", power=1, money=1, items=("Senzu Bean",))
    deal = Deal(offerer=1, partner=2, gives=BEAN | {"money": 1})
    with pytest.raises(Refused, match=why):
        trades.exchange(deal, giver, Sheet(name="B", power=1, **partner), 0)


def test_what_is_on_both_sides_cancels_out():
    deal = Deal(offerer=1, partner=2).of({"money": 900} | BEAN, {"money": 1000} | BEAN)
    assert (deal.gives, deal.gets) == ({}, {"money": 100})

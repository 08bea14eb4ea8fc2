"""One member's share of answers and pings."""

from bot.members.rates import GOING_QUIET, Rations
from bot.posts import Post
from tests.faults import wait


async def test_answers_stop_with_a_warning_and_come_back_after_a_minute(server):
    rations, post = Rations(), Post(content="What?")
    answers = [rations.answer(1, post) for _ in range(320)]
    assert answers[:14] == [post] * 14 and GOING_QUIET in answers[14].content
    assert not any(answers[15:])
    assert rations.answer(2, post) == post
    await wait(server, 60)
    assert rations.answer(1, post) == post


async def test_one_member_pings_another_three_times_an_hour(server):
    rations = Rations()
    assert [rations.pings(1, [2]) for _ in range(5)] == [(2,)] * 3 + [()] * 2
    assert (rations.pings(1, [2, 3, 1]), rations.pings(3, [2])) == ((3, 1), (2,))
    assert len(rations.pings(4, range(100, 300))) == 60
    await wait(server, 3600)
    assert rations.pings(1, [2]) == (2,)

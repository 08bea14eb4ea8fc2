import pytest

from bot.game_options import in_words, read_options, suggestions, with_options
from rules.values import Refused


async def test_options_are_read_as_people_type_them_and_mistakes_are_named(server):
    def read(game, typed):
        adapter = server.bot.referee.adapters[game]
        chosen = read_options(adapter, typed)
        options = with_options(adapter, server.guild.id, adapter.game.options_type(), chosen)
        return in_words(options, chosen)

    for typed in ("full_clock", "Full Clock", "full-clock = on", "fullclock: TRUE,"):
        assert read("blob", typed) == "full clock"
    assert read("blob", "no full clock") == read("blob", "full_clock=off") == "no full clock"
    ground = server.bot.content["zomblobs"].maps[-1].name
    typed = f"Size Full; map={ground.lower()}, defenders roll"
    assert read("zomblobs", typed) == f"size: full, map: {ground}, defenders roll"
    for game, typed, cause in [
        ("blob", "ful_clok", "It has full_clock"),
        ("blob", "full_clock maybe", "yes or no"),
        ("blob", "full_clock, no full_clock", "twice"),
        ("brawl", "first: 1", "no options"),
        ("ki", "cup", "no option"),
        ("zomblobs", "size: huge", "quick"),
        ("zomblobs", "budget", "needs a value"),
        ("zomblobs", "budget: lots", "whole number"),
        ("zomblobs", "budget: 1", "too little"),
        ("zomblobs", "map: Narnia", "map"),
    ]:
        with pytest.raises(Refused, match=cause):
            read(game, typed)
    adapter = server.bot.referee.adapters["zomblobs"]
    assert suggestions(adapter, "campaign, size f") == ["campaign, size: full"]

"""Finding members by name, through searches that give at most 100 each."""

from random import Random
from types import SimpleNamespace

from bot.members import finding


async def test_every_owner_is_found_on_a_large_server():
    rng = Random(1)
    names = [f"{rng.choice(['ssj', 'son', 'the_', 'x'])}{n}" for n in range(3000)]
    members = [
        SimpleNamespace(id=n, name=name, global_name=None, nick=None, bot=False)
        for n, name in enumerate(names)
    ]

    async def query_members(query, limit, cache):
        return [member for member in members if member.name.startswith(query)][:limit]

    wanted = {names[n]: {n} for n in rng.sample(range(3000), 200)} | {"ssj_gone": set()}
    assert await finding.bearers_of(SimpleNamespace(query_members=query_members), wanted) == wanted

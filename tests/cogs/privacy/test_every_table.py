"""No table that names a member can be left out of the export or the erasure."""

from bot import privacy
from tests.cogs.cups.steps import create
from tests.cogs.hosting.steps import agree, host, hosted, ready, versus
from tests.cogs.ki import dojo
from tests.moderating import order, win

NOT_MEMBERS = {"guild", "channel", "board", "message", "match", "content", "entry", "cup"}
NOT_MEMBERS |= {"character", "act", "taker", "rematch"}
"""A column called `…_id` is taken to hold a member, unless the word before is one of these."""

PLANTED = [
    "INSERT INTO carried_ratings VALUES (:user, :guild, 'blob', 'Alice', 25, 8, 1040, 1, 0, 0)",
    """INSERT INTO ki_payouts (guild_id, user_id, opponent_id, at)
    VALUES (:guild, :user, 1, 0), (:guild, 1, :user, 0)""",
    """INSERT INTO ki_history (character_id, act_id, place, kind, at, what, moderator_id,
        old_owner_id, new_owner_id)
    SELECT id, 0, 0, 'note', 0, 'Undo', :user, :user, :user
    FROM profiles WHERE owner_id != :user""",
]
"""Rows that an earlier release wrote, or that take long to come by."""


async def do_everything(server, member):
    async def run(command, **options):
        return await member.slash(server.channel, command, **options)

    await win(server, member, server.bob)
    await order(server, "season")
    await dojo.create(server, member, "Goku")
    await dojo.create(server, server.bob, "Vegeta")
    await order(server, "end", match=await server.duel("ki challenge", member), result="Goku")
    for name in ("Heron Beam", "Pond Ray"):
        await run("ki propose", name=name, kind="ki", damage=12, description="Wet")
    await order(server, "ki approve", request=1)
    await order(
        server,
        "replace",
        match=await server.duel(first=member),
        player="Alice",
        substitute=server.carol,
    )
    await hosted(server, by=member)
    await agree(member, await run("mod ki npc", name="Imp"))
    await ready(server.carol, await host(server, "ki", member, sides="@Carol vs Imp"))
    await member.submit_modal(await run("freeform save", name="Heist"), {"name": "Heist"})
    await run("match draw", match=await server.duel(first=member))
    await member.click(await create(server, by=member, invite=f"<@{member.id}>"), label="Join")
    await host(server, by=member, sides=versus(member, server.bob), starts="2d")
    await run("match away", duration="1d")
    await run("blob challenge")
    await server.bob.slash(server.channel, "blob challenge", opponent=member)
    await order(server, "warn", member, member=server.bob)
    await run("match forfeit", match=await server.latest_id())  # Never confirmed.
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await order(server, "ban", member=member)
    async with server.bot.db.transaction() as tx:
        for sql in PLANTED:
            tx.run(sql, {"user": member.id, "guild": server.guild.id})


async def columns(reader):
    sql = """SELECT t.name, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table'"""
    return [tuple(row) for row in await reader.all(sql)]


async def holding(reader, user_id):
    return {
        (table, column)
        for table, column in await columns(reader)
        if await reader.value(f'SELECT 1 FROM {table} WHERE instr("{column}", ?)', (str(user_id),))
    }


async def test_every_column_that_names_a_member_is_exported_and_erased(server):
    member, bot = server.member("Alice", roles=[server.guild.roles["Staff"]]), server.bot
    await do_everything(server, member)
    held = await holding(bot.db.read, member.id)
    by_name = {
        (table, column)
        for table, column in await columns(bot.db.read)
        if column.endswith("_id") and column.split("_")[-2] not in NOT_MEMBERS
    }
    assert by_name - held == set(), "Have do_everything fill these columns"

    async def renumber(table, column, old, new):
        async with bot.db.transaction() as tx:
            sql = f"UPDATE {table} SET {column} = replace({column}, ?, ?)"
            tx.run(sql, (str(old), str(new)))

    # If a column's rows are exported, giving them to a stranger changes the export.
    whole, stranger, left_out = await privacy.export(bot, member.id), member.id + 10**6, set()
    for table, column in held:
        await renumber(table, column, member.id, stranger)
        if await privacy.export(bot, member.id) == whole:
            left_out.add((table, column))
        await renumber(table, column, stranger, member.id)
    assert left_out == set()

    await order(server, "unban", member=member)
    asked = await member.slash(server.channel, "privacy delete")
    await member.click(asked.response, label="Delete my data")
    assert await holding(bot.db.read, member.id) == set()

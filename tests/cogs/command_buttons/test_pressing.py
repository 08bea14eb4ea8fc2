import discord
import pytest
from discord import app_commands

from bot.delivery.rendering import render
from bot.next_steps import command_button
from bot.posts import Post
from data.store import servers
from tests.cogs.help.pressing import choose, fields_of, submit, walk
from tests.server import buttons_of, components_of, privately, text_of


async def test_a_form_keeps_what_was_typed_through_a_refusal_and_a_restart(server):
    alice = server.alice
    form = await walk(alice, server.channel, "Blob Fighter", "Challenge")
    refused = await submit(alice, form, {"opponent": server.bob, "clock": "soonish"})
    await server.restart()
    again = await alice.click(refused.response, label="Try again")
    assert fields_of(again)["clock"]["value"] == "soonish"
    assert int(fields_of(again)["opponent"]["default_values"][0]["id"]) == server.bob.id

    answers = {"opponent": server.bob, "clock": "10m", "full_clock": "True"}
    card = (await submit(alice, again, answers)).response
    assert not card.ephemeral
    assert "someone else" in privately(await server.carol.click(card, label="Accept"))
    await server.bob.click(card, label="Accept")
    match = await server.match()
    assert (match.terms.clock, match.game.options.full_clock) == (600, True)


async def test_a_long_command_takes_several_forms_and_numbers_keep_their_limits(server):
    alice = server.alice
    first = await walk(alice, server.channel, "Zomblobs", "Challenge")
    between = await submit(alice, first, {"size": "full", "-more": "yes"})
    second = await alice.click(between.response, label="More options")
    assert "Budget must be at least 1" in privately(await submit(alice, second, {"budget": "0"}))
    second = await alice.click(between.response, label="More options")
    card = text_of(await submit(alice, second, {"budget": "40"}))
    assert "**Size:** full" in card
    assert "**Value budget:** 40 each" in card


async def test_a_match_is_managed_from_its_menu_and_no_public_post_is_replaced(server):
    alice, mod, match_id = server.alice, server.mod, await server.duel()
    opening = next(m for m in server.channel.history() if "Match menu" in buttons_of(m))
    assert "Forfeit" not in buttons_of(
        (await server.carol.click(opening, label="Match menu")).response
    )

    listed = await walk(alice, server.channel, "My matches")
    menu = (await choose(alice, listed.response, "Open a match", str(match_id))).response
    assert "to agree" in privately(await alice.click(menu, label="Offer a draw"))

    running = await walk(mod, server.channel, "Moderators", "Matches")
    tools = (await choose(mod, running.response, "Open a match", str(match_id))).response
    form = await choose(mod, tools, "More", "mod end")
    assert {"draw", "void"} < {option["value"] for option in fields_of(form)["result"]["options"]}

    asked = await alice.click(menu, label="Forfeit")
    await alice.click(asked.response, label="Forfeit")
    last = await server.last_post()
    assert list(buttons_of(last)) == ["Rematch", "Story", "Replay", "Review"]
    assert "Dice seed" not in text_of(last)
    before = text_of(last)
    assert "step 1" in privately(await server.carol.click(last, label="Replay"))
    assert text_of(await server.last_post()) == before


async def test_a_file_is_imported_by_pressing_and_no_reason_is_invented(server):
    mod = server.mod
    which = await walk(mod, server.channel, "Moderators", "House rules")
    shown = await submit(mod, which, {"game": "blob"})
    form = await mod.click(shown.response, label="Import")
    preview = await submit(mod, form, {"file": ("ours.yaml", b"rounds_to_win: 1")})
    assert "rounds to win: 2 → 1" in privately(preview)
    await mod.click(preview.response, label="Apply")
    (act,) = await servers.acts(server.bot.db.read, server.guild.id, 0, 0, 0, 5)
    assert act.reason == ""
    assert "Reason" not in privately(await walk(mod, server.channel, "Moderators", "Log"))
    assert "1 round wins the match" in privately(await walk(mod, server.channel, "Blob Fighter"))


async def test_refusals_and_empty_lists_offer_a_step(server):
    for label in ("My matches", "Open challenges", "History", "Leaderboards", "Cups", "Privacy"):
        shown = await walk(server.alice, server.channel, label)
        assert buttons_of(shown.response), label
    refused = await server.alice.slash(server.channel, "blob challenge", opponent=server.alice)
    form = await server.alice.click(refused.response, label="/blob practice")
    started = await submit(server.alice, form, {"level": "hard"})
    assert f"<#{(await server.board()).id}>" in privately(started)
    assert (await server.board()).id != server.channel.id


async def test_a_challenge_goes_with_its_army_and_an_accepted_one_links_its_board(
    server,
):
    alice, bob, channel = server.alice, server.bob, server.channel
    await alice.slash(channel, "zomblobs army", name="Herd", units="Rhino")
    card = (await alice.slash(channel, "zomblobs challenge", army="Herd")).response
    assert "Zomblobs: Alice" in privately(await walk(bob, channel, "Open challenges"))
    army = await alice.slash(channel, "zomblobs army", name="Herd")
    asked = await alice.click(army.response, label="Delete")
    await alice.click(asked.response, label="Delete")
    for member in (alice, bob):
        assert "Zomblobs: Alice" not in privately(await walk(member, channel, "Open challenges"))
    assert "no longer open" in privately(await bob.click(card, label="Accept"))

    await alice.slash(channel, "blob challenge")
    listed = (await walk(bob, channel, "Open challenges")).response
    accepted = await choose(
        bob, listed, "Accept one", components_of(listed)[0]["options"][0]["value"]
    )
    assert f"<#{(await server.board()).id}>" in privately(accepted)


async def test_every_command_can_be_picked_from_help_and_opens_without_a_fault(server):
    """The fixture fails on any logged error, and SimCord on any form that Discord refuses."""
    mod = server.mod
    await server.duel()
    home = (await mod.slash(server.channel, "help")).response
    names = [
        c.qualified_name
        for c in server.bot.tree.walk_commands()
        if isinstance(c, app_commands.Command)
    ]
    assert all(len(command_button("", name, match=10**12).id) <= 100 for name in names)
    picked, continued = [], []
    for topic in components_of(home)[-1]["options"]:
        page = (await mod.select(home, [topic["value"]])).response
        for menu in components_of(page)[:-1]:
            for name in (option["value"] for option in menu["options"]):
                result = await mod.select(page, [name], custom_id=menu["custom_id"])
                if result.modal and not any(
                    f.get("required", True) for f in fields_of(result).values()
                ):
                    result = await submit(mod, result, {})
                    if result.response and "Continue" in buttons_of(result.response):
                        assert (await mod.click(result.response, label="Continue")).modal, name
                        continued.append(name)
                assert result.modal or text_of(result), name
                picked.append(name)
        await mod.click(page, label="All games")
    assert sorted(picked) == sorted(names)
    assert "ki import" in continued


@pytest.mark.parametrize("denied", ["send_messages", "use_application_commands"])
async def test_a_press_posts_nothing_where_its_member_could_not_type_the_command(server, denied):
    alice, overwrite = server.alice, discord.PermissionOverwrite(**{denied: False})
    news = server.guild.create_text_channel("news", overwrites={alice: overwrite})
    row = command_button("Play", "help"), command_button("Best", "leaderboard")
    with server.env._bot_scope():
        await server.bot.get_partial_messageable(news.id).send(**await render(Post(rows=(row,))))
    await server.env.settle()
    welcome = news.last_message
    assert "Leaderboards" in privately(await alice.click(welcome, label="Best"))
    home = (await alice.click(welcome, label="Play")).response
    page = (await alice.click(home, label="Blob Fighter")).response
    for label in ("Challenge", "Guided match"):
        assert "can't write" in privately(await alice.click(page, label=label))
    assert not await server.latest_id()
    assert not (await server.bob.click(welcome, label="Best")).response.ephemeral


async def limit(server, command, entries):
    """As an admin does under Integrations. No command means the whole application."""
    backend, guild = server.env.backend, server.guild
    target = int(backend.commands[None][command, 1]["id"]) if command else backend.application_id
    guild.set_command_permissions(target, entries)
    ids = {"id": target, "application_id": backend.application_id, "guild_id": guild.id}
    backend.emit("APPLICATION_COMMAND_PERMISSIONS_UPDATE", ids | {"permissions": []})
    await server.env.settle()


async def test_a_button_is_refused_to_a_member_whom_the_admins_deny_its_command(server):
    organisers = server.guild.create_role("Organisers")
    olga = server.member("Olga", roles=[organisers])
    assert "Which game" in privately(await walk(server.alice, server.channel, "Host a match"))
    await limit(server, "host", {server.guild.default_role: False, organisers: True})
    assert "don't allow you" in privately(await walk(server.alice, server.channel, "Host a match"))
    assert "Which game" in privately(await walk(olga, server.channel, "Host a match"))


@pytest.mark.parametrize("label", ["Practice", "Guided match", "Challenge"])
async def test_no_button_starts_a_game_in_a_channel_that_the_admins_deny_it(server, label):
    await limit(server, None, {server.channel: False})
    await limit(server, "help", {server.channel: True})
    refused = await walk(server.alice, server.channel, "Blob Fighter", label)
    assert "in this channel" in privately(refused) and not await server.latest_id()
    await limit(server, "blob", {server.channel: True})
    allowed = await walk(server.bob, server.channel, "Blob Fighter", label)
    assert allowed.modal or await server.latest_id()

import re

import pytest

from data.profiles import PER_MEMBER
from rules.brawl.profile import Profile
from tests.cogs.brawl.steps import (
    MOTH,
    choose,
    create,
    fill_in,
    forms,
    owned,
    prefilled,
    press,
    upload,
)
from tests.server import buttons_of, components_of, privately, text_of

LINK = "https://example.com/moth.png"


async def test_the_guided_form_saves_what_was_typed_and_chosen(server):
    specials = ("paralysis", "counter attack")
    saved = await create(server, server.alice, " Moth ", specials, "4-10-8-6", portrait=LINK)
    assert "Saved as profile `#1`" in privately(saved)
    assert saved.response.embeds[0].thumbnail.url == LINK

    def move(name, die, **special):
        return {"name": name, "die": die, "description": f"About the {name}."} | special

    assert await owned(server, server.alice) == [
        Profile(
            name="Moth",
            game="Lamp Quest",
            portrait=LINK,
            attacks=[move("Jab", 4, special=specials[0]), move("Kick", 10, special=specials[1])],
            grapple=move("Hug", 8),
            dodge=move("Duck", 6),
        )
    ]


async def test_the_dice_menu_offers_every_legal_share_and_no_other(server):
    panel = await fill_in(server, server.alice, forms("Moth"))
    shares = [option["value"].split("-") for option in components_of(panel)[2]["options"]]
    assert len({tuple(share) for share in shares}) == 4 * 3 * 2
    assert all(sorted(map(int, share)) == [4, 6, 8, 10] for share in shares)


@pytest.mark.parametrize(
    ("page", "blank", "wrong", "said"),
    [
        (0, "portrait", "moth.png", "**Portrait link** should be a link"),
        (0, "name", "\u200b", "**Character** needs at least one visible"),
        (0, "game", "\u2800", "**The game they come from** needs at least one visible"),
        (1, "attack 1 name", "\u3164", "**Attack 1: name** needs at least one visible"),
        (0, "name", "\u0958" * 80, "**Character** is longer than the limit"),
        (1, "attack 2 description", " ", "**Attack 2: brief description** needs a few words"),
    ],
)
async def test_a_mistake_is_named_and_loses_nothing(server, page, blank, wrong, said):
    alice, right = server.alice, forms("Moth")
    typed = right[page] | {blank: wrong}
    panel = await fill_in(server, alice, [*right[:page], typed])
    assert said in panel.content
    assert "Save" not in buttons_of(panel)
    form = await alice.click(panel, label="Fix it")
    assert prefilled(form) == typed
    assert f"Step {page + 1} of 4 is done" in text_of(await alice.submit_modal(form, right[page]))


async def test_an_unsaved_draft_outlives_a_restart_and_its_panel(server):
    alice = server.alice
    await fill_in(server, alice, forms("Moth")[:2])
    await server.restart()
    panel = (await alice.slash(server.channel, "brawl create")).response
    assert (await server.bob.slash(server.channel, "brawl create")).modal
    done = await alice.submit_modal(await press(alice, panel, "Next"), forms("Moth")[2])
    await alice.click(done.response, label="Save")
    assert [profile.attacks[1].name for profile in await owned(server, alice)] == ["Kick"]


async def test_a_second_copy_of_the_panel_saves_neither_a_mistake_nor_a_duplicate(server):
    alice = server.alice
    older = await fill_in(server, alice, forms("Moth"))
    newer = (await alice.slash(server.channel, "brawl create")).response
    await alice.submit_modal(await alice.click(newer, label="Character"), forms("Moth", "bad")[0])
    assert "Portrait link" in text_of(await alice.click(older, label="Save"))
    await alice.submit_modal(await alice.click(newer, label="Fix it"), forms("Moth")[0])
    oldest = (await alice.slash(server.channel, "brawl create")).response
    await alice.click(newer, label="Save")
    assert "finished already" in privately(await alice.click(oldest, label="Save"))
    assert len(await owned(server, alice)) == 1


async def test_an_edit_starts_from_the_profile_and_counts_only_once_saved(server):
    alice = server.alice
    await upload(server, alice)
    (before,) = await owned(server, alice)
    for button, name in [("Discard", "Moth"), ("Save", "Mothra")]:
        panel = (await alice.slash(server.channel, "brawl edit", profile="moth")).response
        form = await alice.click(panel, label="Character")
        assert prefilled(form) == {"name": "Moth", "game": "Lamp Quest", "portrait": ""}
        await alice.submit_modal(form, prefilled(form) | {"name": "Mothra"})
        await alice.click(panel, label=button)
        assert await owned(server, alice) == [before.model_copy(update={"name": name})]


async def test_a_full_shelf_keeps_the_draft_until_there_is_room(server):
    alice = server.alice
    for _ in range(PER_MEMBER):
        await upload(server, alice)
    panel = await fill_in(server, alice, forms("Last"))
    assert "limit of 25" in privately(await alice.click(panel, label="Save"))
    asked = await alice.slash(server.channel, "brawl delete", profile="#3")
    await alice.click(asked.response, label="Delete")
    await alice.click(panel, label="Save")
    assert (await owned(server, alice))[-1].name == "Last"


async def test_anyone_may_look_but_only_the_owner_may_change_or_play_a_profile(server):
    await upload(server, server.alice)
    bob, channel = server.bob, server.channel
    assert "A faceful." in privately(await bob.slash(channel, "brawl show", fighter="Moth"))
    assert "`#1` **Moth**" in privately(await bob.slash(channel, "brawl list", member=server.alice))
    for command in ("edit", "delete", "export", "challenge"):
        option = "profile" if command in ("edit", "delete") else "fighter"
        refused = await bob.slash(channel, f"brawl {command}", **{option: "#1"})
        assert "belongs to someone else" in privately(refused)


async def test_profiles_of_one_name_have_distinct_labels_and_the_last_saved_is_the_default(server):
    alice = server.alice
    await upload(server, alice)
    await upload(server, alice, MOTH.replace("Lamp Quest", "Lamp Quest II"))
    choices = await alice.autocomplete(server.channel, "brawl challenge", "fighter", "moth")
    assert [choice["name"] for choice in choices][:2] == ["Moth · #1", "Moth · #2"]
    shown = await alice.slash(server.channel, "brawl show", share=True)
    assert "Lamp Quest II" in text_of(shown)
    assert not shown.response.ephemeral


@pytest.mark.parametrize("name", ["Moth", "dame marrow", "Nettle · ready-made"])
async def test_an_export_imports_as_the_same_fighter(server, name):
    await upload(server, server.alice)
    card = await server.alice.slash(server.channel, "brawl show", fighter=name)
    exported = await server.alice.slash(server.channel, "brawl export", fighter=name)
    imported = await upload(server, server.bob, await exported.response.attachments[0].read())
    assert text_of(card) in text_of(imported)


async def test_a_bad_import_names_the_field_and_saves_nothing(server):
    refused = await upload(server, server.alice, MOTH.replace("D6", "D12"))
    assert "(Bonk) > die: should be D4, D6, D8 or D10" in privately(refused)
    refused = await upload(server, server.alice, MOTH.replace("Flit", "\u3164"))
    assert "dodge's name needs at least one visible" in privately(refused)
    assert await owned(server, server.alice) == []


async def test_deleting_asks_first_and_hands_over_a_copy(server):
    alice = server.alice
    await upload(server, alice)
    before = await owned(server, alice)
    asked = await alice.slash(server.channel, "brawl delete", profile="Moth")
    assert await owned(server, alice) == before
    deleted = await alice.click(asked.response, label="Delete")
    assert await owned(server, alice) == []
    await upload(server, alice, await deleted.response.attachments[0].read())
    assert await owned(server, alice) == before


async def test_odds_are_exact(server):
    await upload(server, server.alice)
    await upload(server, server.bob)
    said = privately(await server.alice.slash(server.channel, "brawl odds", against="#2"))
    # A D8 beats or ties a D4 in 26 of 32 pairs, whose rolls add up to 134. A D8 counter, 1 in 4.
    assert "**81.25%** (13/16) · expected damage **41.88%** · counters cost you 11.25%" in said
    near = await server.alice.slash(server.channel, "brawl odds", against="#2", percent=220)
    assert "KO chance 12.5%" in privately(near)


async def test_a_newcomer_is_told_how_to_get_a_fighter(server):
    refused = await server.alice.slash(server.channel, "brawl odds", against="Nettle")
    assert "/brawl create" in privately(refused)
    listing = privately(await server.alice.slash(server.channel, "brawl list"))
    assert "**Nettle**, from Hedgerow Ninja" in listing
    assert "Undodgeable" in privately(await server.alice.slash(server.channel, "brawl rules"))


@pytest.mark.parametrize(
    ("old", "new", "where"),
    [("Lamp Quest", "Lamp Quest: Dawn", "line 2"), ("Dust", "No", "entry 1 > name")],
)
async def test_an_import_that_lacks_quotes_is_told_so(server, old, new, where):
    said = privately(await upload(server, server.alice, MOTH.replace(old, new)))
    assert where in said
    assert "quotes round" in said
    assert new in privately(await upload(server, server.alice, MOTH.replace(old, f'"{new}"')))


async def test_the_editor_shows_a_builds_odds_as_it_changes(server):
    panel = await fill_in(server, server.alice, forms("Moth"))
    shown = []
    for dice in ("10-6-4-8", "6-8-10-4"):
        panel = await choose(server.alice, panel, 2, dice)
        shown.append(int(re.search(r"this build wins (\d+)% of duels", text_of(panel))[1]))
    assert "% against Nettle" in text_of(panel)
    assert shown[0] > shown[1]  # A D4 dodge stops next to nothing.


async def test_a_newcomer_is_told_their_fighter_and_the_computers_level(server):
    answer = await server.alice.slash(server.channel, "brawl practice", level="hard")
    lent, rival = (await server.match()).game.players
    assert f"you play **{lent.name}**" in privately(answer)
    assert f"**{rival.name}** (Computer, hard)" in text_of(await server.last_post())


async def test_a_challenge_says_that_its_ready_made_fighter_was_removed(server):
    await upload(server, server.bob)
    posted = await server.alice.slash(server.channel, "brawl challenge", fighter="Nettle")
    content = server.bot.content["brawl"]
    fewer = content.model_copy(update={"fighters": content.fighters[:1]})
    server.play_by("brawl", fewer)
    answer = await server.bob.click(posted.response, label="Accept")
    assert "no longer have Nettle" in privately(answer)

"""The playground without a browser: commands, suggestions, privacy and the web server's guard."""

import aiohttp
import discord
import pytest
from discord import app_commands

from bot.client import Battleboard
from bot.playground import commands
from bot.playground.feed import PAGE, Feed, View
from bot.playground.html import Painter
from bot.playground.server import running, until
from bot.playground.suggestions import suggest
from bot.playground.viewer import Viewer
from bot.playground.web import Site
from rules.values import Refused


@pytest.fixture
async def guild():
    async with running() as guild:
        yield guild


async def labels(viewer, text):
    return [found.label for found in (await suggest(viewer, text))[1]]


async def test_commands_typed_whole_are_read_or_refused_in_words(guild):
    def words(text):
        return commands.read(guild, text).words

    assert words(" /Blob  challenge @bob ") == {"opponent": "@bob"}
    assert words("/blob challenge Clock: 1h 30m opponent:Bob") == {
        "clock": "1h 30m",
        "opponent": "Bob",
    }
    assert words("/mod ban Carol reason: no reason: at all") == {
        "member": "Carol",
        "reason": "no reason: at all",
    }
    alice, moderator = Viewer(guild, "Alice"), Viewer(guild, "Moderator")
    for viewer, text, files, why in [
        (alice, "/blob challenger", (), "no command"),
        (alice, "/mod log", (), "for moderators"),
        (Viewer(guild, "Moderator", "dm"), "/mod log", (), "only on a server"),
        (alice, "/blob challenge Dave", (), "Alice, Bob"),
        (alice, "/blob rules please", (), "no option"),
        (alice, "/blob rules", [("a.txt", b"")], "a.txt"),
        (alice, "/match story match:one", (), "whole number"),
        (moderator, "/mod ki import reason:x", (), "attach"),
    ]:
        with pytest.raises(Refused, match=why):
            await commands.run(viewer, text, files)
    assert not guild.backend.interactions
    second = guild.members["Moderator 2"]
    assert guild.with_mentions("@moderator 2, #Arena a@Bob") == (
        f"<@{second}>, <#{guild.channel.id}> a@Bob"
    )

    assert "/mod log" in await labels(moderator, "/mod")
    assert "/mod log" not in await labels(alice, "/")
    assert await labels(alice, "/blob challenge opponent:c") == ["Carol"]
    assert await labels(alice, "/blob challenge Bob clo") == ["clock:"]
    assert await labels(alice, "hi @b") == ["@Bob", "@Battleboard"]
    await commands.run(alice, "/blob practice")
    await until(guild, lambda: guild.guild.thread_ids)
    first = (await suggest(moderator, "/mod pause match:"))[1][0]
    assert "#1" in first.label and first.text == "/mod pause match:1 reason:"


async def test_a_page_is_told_only_what_its_viewer_may_see_and_only_what_changed(guild):
    alice, bob = Viewer(guild, "Alice"), Viewer(guild, "Bob")
    feeds = {name: Feed(guild) for name in ("Alice", "Bob", "Moderator")}
    for name, feed in feeds.items():
        feed.view = View(viewer=name, place=str(guild.log.id))
        assert (feed.news()["place"] == str(guild.log.id)) == (name == "Moderator")
    asked = await commands.run(alice, "/help")
    assert list(feeds["Alice"].news()["html"]) == [str(asked.message_id)]
    assert feeds["Bob"].news() is None
    with pytest.raises(Refused, match="gone"):
        await bob.press(asked.message_id, "help.game:ki")

    bob.say("a secret")
    said = bob.messages()[-1].id
    alice.say("really?", reply_to=said)
    assert [place["unread"] for place in feeds["Moderator"].news()["places"]] == [0, 4, 0]
    assert "a secret" in feeds["Alice"].news()["html"][str(alice.messages()[-1].id)]
    for act in (lambda: alice.delete(said), lambda: alice.edit(said, "x")):
        with pytest.raises(Refused, match="your own"):
            act()
    Viewer(guild, "Moderator").delete(said)
    news = feeds["Alice"].news()
    assert str(said) not in news["order"] and "deleted" in "".join(news["html"].values())

    for number in range(1000):
        guild.backend.create_message(guild.channel.id, bob.id, str(number), broadcast=False)
    news = feeds["Bob"].news()
    assert len(news["order"]) == PAGE
    feeds["Bob"].view = View(viewer="Bob", since=news["earlier"])
    news = feeds["Bob"].news()
    assert (len(news["order"]), len(news["html"])) == (2 * PAGE, PAGE)


async def test_a_menu_command_and_a_form_of_every_kind_of_field_reach_the_bot(monkeypatch):
    class Form(discord.ui.Modal, title="All"):
        words = discord.ui.Label(text="Words", component=discord.ui.TextInput(custom_id="w"))
        who = discord.ui.Label(text="Who", component=discord.ui.MentionableSelect(custom_id="m"))
        where = discord.ui.Label(text="Where", component=discord.ui.ChannelSelect(custom_id="c"))
        file = discord.ui.Label(text="File", component=discord.ui.FileUpload(custom_id="f"))

        async def on_submit(self, interaction):
            names = [field.component.values[0].name for field in (self.who, self.where)]
            data = await self.file.component.values[0].read()
            view = discord.ui.View().add_item(discord.ui.RoleSelect(placeholder="Role"))
            said = f"{self.words.component.value} {names} {data}"
            await interaction.response.send_message(said, view=view)

    @app_commands.context_menu(name="Quote it")
    async def quote(interaction, message: discord.Message):
        form = Form()
        form.words.component.default = message.content
        await interaction.response.send_modal(form)

    async def setup_hook(bot, original=Battleboard.setup_hook):
        bot.tree.add_command(quote)
        bot.router.dispatch = nothing
        await original(bot)

    async def nothing(interaction):
        pass

    monkeypatch.setattr(Battleboard, "setup_hook", setup_hook)
    async with running() as guild:
        alice = Viewer(guild, "Alice")
        alice.say('"><b>')
        said = alice.messages()[-1]
        assert "Quote it" in Painter(alice).message(said)
        opened = await alice.use_app(said.id, "Quote it")
        form = Painter(alice).form(opened)
        assert "&#34;&gt;&lt;b&gt;" in form and "Moderators" in form and 'type="file"' in form
        answers = {"w": ["hi"], "m": [str(guild.members["Bob"])], "f": [("a.txt", b"data")]}
        with pytest.raises(Refused, match="Choose 1"):
            await alice.submit(opened.id, answers | {"m": answers["m"] * 2})
        answer = await alice.submit(opened.id, answers | {"c": [str(guild.channel.id)]})
        shown = alice.message(answer.message_id)
        assert shown.content == "hi ['Bob', 'arena'] b'data'"
        assert "Moderators</option>" in Painter(alice).message(shown)
        with pytest.raises(Refused, match="no longer open"):
            await alice.submit(opened.id, answers)


async def test_only_the_printed_address_is_served_and_an_uploaded_page_stays_a_file(guild):
    alice = Viewer(guild, "Alice")
    alice.say("", [("my page #1.html", b"<script></script>")])
    [file] = Painter(alice).loose_files(alice.messages()[-1])
    async with Site(guild).listening(0) as address, aiohttp.ClientSession() as client:
        root = address.rsplit("/", 2)[0]
        assert root.startswith("http://127.0.0.1:")
        for url, headers, status in [
            (address, {}, 200),
            (f"{root}/", {}, 403),
            (f"{root}/guess/", {}, 403),
            (address, {"Host": "example.com"}, 403),
            (f"{address}news", {"Origin": "http://example.com"}, 403),
        ]:
            async with client.get(url, headers=headers) as response:
                assert response.status == status
        async with client.get(address + file.address) as response:
            assert response.content_type == "application/octet-stream"
            assert await response.read() == b"<script></script>"
        with pytest.raises(Refused, match="another --port"):
            async with Site(guild).listening(int(root.rpartition(":")[2])):
                pass

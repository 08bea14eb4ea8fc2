"""Ways to set up characters and play rounds on the simulated server."""

from bot.durations import now
from cogs.ki.characters import roster
from data.ki import history
from rules.ki.characters.history import Cause
from rules.ki.combat.order import owed
from tests.server import buttons_of, components_of, text_of


class Screen:
    """A member who keeps pressing on the newest answer."""

    def __init__(self, member, result):
        self.member, self.result = member, result

    @classmethod
    async def open(cls, server, member, command, /, **options):
        return cls(member, await member.slash(server.channel, command, **options))

    @property
    def buttons(self):
        return buttons_of(self.result.response)

    @property
    def text(self):
        return text_of(self.result)

    async def press(self, *labels):
        for label in labels:
            assert label in self.buttons, self.text
            self.result = await self.member.click(self.result.response, label=label)

    async def choose(self, placeholder, words):
        menus = components_of(self.result.response)
        (menu,) = (each for each in menus if placeholder in each.get("placeholder", ""))
        value = next(option["value"] for option in menu["options"] if words in option["label"])
        self.result = await self.member.select(
            self.result.response, [value], custom_id=menu["custom_id"]
        )

    async def submit(self, **typed):
        self.result = await self.member.submit_modal(self.result, typed)


async def create(server, member, name, **changes):
    await member.slash(server.channel, "ki create", name=name)
    if changes:
        await amend(server, member, **changes)


async def amend(server, member, **changes):
    character = await roster.active(server.bot.db.read, server.guild.id, member.id)
    async with server.bot.db.transaction() as tx:
        edit = history.Edit(character, character.body.but(**changes))
        await history.record(tx, Cause("Set-up", now(), "fixed"), edit)


async def sheet(server, member):
    return (await roster.active(server.bot.db.read, server.guild.id, member.id)).body


async def duel(server, goku=None, vegeta=None, **options):
    """Alice's Goku challenges Bob's Vegeta. Each has 1,000 power, 500 speed and 400 endurance."""
    await create(server, server.alice, "Goku", **goku or {})
    await create(server, server.bob, "Vegeta", **vegeta or {})
    return await server.duel("ki challenge", **options)


async def say(server, member, text):
    """Type on the board, mentioning the bot. Returns the board's newest message."""
    board = await server.board()
    await member.send(board, f"<@{server.bot.user.id}> {text}")
    return board.last_message


async def decide(server, victor, text):
    """Type a victor's choice, and agree to the question."""
    question = await say(server, victor, text)
    await victor.click(question, label=next(iter(buttons_of(question))))


async def play_round(server, *plans):
    """Each seat's plan maps numbers to moves, and the rest are waits."""
    members = {member.id: member for member in (server.alice, server.bob, server.carol)}
    match = await server.match()
    number = match.state.round
    while match.state.round == number and (due := owed(match.state)):
        seat, numbers = next(iter(due.items()))
        plan = plans[seat] if seat < len(plans) else {}
        text = "\n".join(f"{n}. {plan.get(n, 'wait')}" for n in numbers)
        answer = await say(server, members[match.seats[seat].user_id], text)
        before, match = match.input_count, await server.match()
        assert match.input_count > before, answer.embeds[0].description

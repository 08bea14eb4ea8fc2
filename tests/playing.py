"""Starting and playing a match of any game through Discord, as its members would."""

from tests.server import components_of


async def challenge(server, game, first, second, **options):
    """Everything short of the act that starts the match. Returns that act."""
    if game == "foes":
        return lambda: first.slash(server.channel, "foes start", **{"creatures": 8} | options)
    if game == "freeform":  # A moderator hosts it, so that it is rated as a challenge is.
        options |= {"sides": f"{first.mention} vs {second.mention}", "options": "repeat, rounds: 0"}
        card = await server.mod.slash(
            server.channel, "freeform host", setup="Night Market", **options
        )
        await first.click(card.response, label="Ready")
        return lambda: second.click(card.response, label="Ready")
    if game == "ki":
        for member in (first, second):
            await member.slash(server.channel, "ki create", name=member.name)
    if game == "brawl":
        choices = await first.autocomplete(server.channel, "brawl challenge", "fighter", "")
        options["fighter"] = choices[0]["value"]
    posted = await first.slash(server.channel, f"{game} challenge", opponent=second, **options)
    if game not in ("brawl", "zomblobs"):
        return lambda: second.click(posted.response, label="Accept")
    asked = (await second.click(posted.response, label="Accept")).response
    (menu,) = components_of(asked)
    return lambda: second.select(asked, [menu["options"][-1]["value"]])


async def start(server, game, first=None, second=None, **options):
    """Returns the new match."""
    act = await challenge(server, game, first or server.alice, second or server.bob, **options)
    await act()
    return await server.match()


def next_move(match, rng):
    """A random legal move by someone who owes one."""
    return match.run.computer_move(rng.choice(match.run.waiting), "random", rng)


def typed_form(server, match, do):
    """A move as a message, in the games that take them."""
    mention = f"<@{server.env.backend.bot_user.id}>"
    return {"blob": do, "ki": f"{mention} {do}", "freeform": do.removeprefix("answer: ")}.get(
        match.terms.game
    )


async def give(server, match, member, do, rng):
    """Make a move in one act, by any of the ways that its game has for that."""
    board = next((t for t in server.channel.threads if t.id == match.board_id), server.channel)
    match match.terms.game:
        case "blob" if rng.random() < 0.5:
            return await member.send_dm(do)
        case "blob":
            return await _press(member, board, f"blob.act:{match.id}:{match.turn}:{do}")
        case "brawl":
            return await member.slash(board, "brawl attack", move=do)
        case "foes":
            return await _press(member, board, f"foes.stage:{match.id}:{match.turn}:{do}")
        case "freeform" if rng.random() < 0.5:
            return await member.send_dm(typed_form(server, match, do))
        case "freeform":
            choice = match.game.choices(match.state).index(typed_form(server, match, do))
            return await _press(member, board, f"freeform.pick:{match.id}:{match.turn}:{choice}")
        case "ki":
            sent = await member.send(board, typed_form(server, match, do))
            for button in components_of(board.last_message)[:1]:
                if button["custom_id"].startswith("typed.answer"):  # A victor is asked first.
                    await member.click(board.last_message, custom_id=button["custom_id"])
            return sent
        case "zomblobs":
            return await member.slash(board, "zomblobs act", order=do)
    return await _press(member, board, f"simple.move:{match.id}:{match.turn}:{do}")


async def _press(member, board, custom_id):
    """The post with the button need not be the newest: a reminder may have followed it."""
    for message in reversed(board.history()):
        if any(item["custom_id"] == custom_id for item in components_of(message)):
            return await member.click(message, custom_id=custom_id)
    raise AssertionError(f"No post on the board has the button {custom_id}.")


async def play_on(server, match, rng, members=None):
    """One random move. Returns the match as it then stands."""
    move = next_move(match, rng)
    await give(server, match, (members or [server.alice, server.bob])[move.seat], move.do, rng)
    return await server.match(match.id)


async def ask_to_forfeit(server, match, member):
    """Returns the act that confirms it."""
    asked = await member.slash(server.channel, "match forfeit", match=match.id)
    return lambda: member.click(asked.response, label="Forfeit")

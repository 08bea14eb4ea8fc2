from tests.server import text_of


async def test_a_challenge_states_the_house_rules_and_a_board_keeps_its_matchs_own(server):
    await server.duel()
    server.play_by("blob", server.bot.content["blob"].model_copy(update={"rounds_to_win": 4}))
    card = text_of(await server.carol.slash(server.channel, "blob challenge", opponent=server.mod))
    assert "**Rounds to win:** 4" in card and "three" not in card
    opening = next(m for m in server.channel.history() if "Blob Fighter #1" in m.content)
    for shown, rounds in [
        (await server.carol.slash(server.channel, "blob rules"), 4),
        (await server.carol.slash(await server.board(), "blob rules"), 2),
        (await server.carol.click(opening, label="Rules"), 2),
    ]:
        assert f"{rounds} rounds win the match" in text_of(shown)

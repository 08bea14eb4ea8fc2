import pytest

from bot.markdown import prose


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("*soft* and **loud** and ***both***", "*soft* and **loud** and ***both***"),
        ("||a twist|| <:fire:123> <a:go:4>", "||a twist|| <:fire:123> <a:go:4>"),
        ("||one\n\ntwo||", "||one||\n\n||two||"),
        ("*one\ntwo* three", "*one*\n*two* three"),
        ("an **open mark", r"an \*\*open mark"),
        ("2 * 3 * 4, snake_case_name", r"2 \* 3 \* 4, snake\_case\_name"),
        (r"\*not soft\*", r"\*not soft\*"),
        ("# Alice wins!\n-# small", "\\# Alice wins!\n\\-# small"),
        (
            "[here](https://example.com) <@1> `x`",
            "\\[here\\](https://example.com) \\<@\u200b1> \\`x\\`",
        ),
    ],
)
def test_narration_keeps_its_emphasis_and_nothing_else(written, shown):
    assert prose(written) == shown

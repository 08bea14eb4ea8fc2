"""What the parts of the Ki picture share."""

from bot.strokes import Point

WIDTH, MARGIN = 720, 10
PANEL, LOST, GREEN = "#2b2150", "#ff4d5e", "#7be495"
SIDES = (("#ff9d2e", "#ffd08a"), ("#3fb6ff", "#a8e0ff"))
"""Each side's colour, and a lighter one."""


def path(corners: str) -> list[Point]:
    """Points that are written as "x,y x,y"."""
    return [(int(x), int(y)) for x, y in (corner.split(",") for corner in corners.split())]


def short(amount: int) -> str:
    """An amount of ki in a few characters. The message has it in full."""
    for size, letter in ((10**15, "Q"), (10**12, "T"), (10**9, "B"), (10**6, "M")):
        if amount >= size:
            figure = f"{amount / size:,.1f}".removesuffix(".0")
            return figure + letter if amount < 10**19 else f"{amount:.1e}"
    return f"{amount:,}"

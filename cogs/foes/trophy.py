"""The champion, with the trophy and the medal."""

from typing import Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from cogs.foes.emblems import BACKGROUND, FAINT, GOLD, INK, LOSS, MARGIN, WIDTH, stamp
from rules.foes.content import Content, Emblem
from rules.foes.state import State
from rules.words import counted

_HEIGHT = 640
_BRONZE = "#d99a1c"
_RIBBON = "#3f7bf0"


class Trophy(Scene):
    kind = "foes trophy"

    name: str
    type_name: str
    emblem: Emblem
    colour: str
    record: str

    @classmethod
    def of(cls, content: Content, state: State) -> Self:
        champion = state.champion
        assert champion
        kind = content.types[champion.kind]
        rounds = counted(len(state.past), "round")
        return cls(
            name=champion.name,
            type_name=kind.name,
            emblem=kind.emblem,
            colour=kind.colour,
            record=f"last of {len(state.creatures):,}, after {rounds}",
        )

    def alt(self) -> str:
        return f"A gold trophy and a medal for {self.name} the {self.type_name}, {self.record}."

    def draw(self) -> Image.Image:
        # Drawn at twice the size and shrunk, which smooths the curves.
        large = Image.new("RGB", (2 * WIDTH, 2 * _HEIGHT), BACKGROUND)
        _cup(ImageDraw.Draw(large))
        _medal(ImageDraw.Draw(large))
        image = large.reduce(2)
        stamp(image, self.emblem, self.colour, 205, 100, 110)
        pen, middle, room = ImageDraw.Draw(image), WIDTH / 2, WIDTH - 2 * MARGIN
        pen.text((570, 300), "1", BACKGROUND, font(84), "mm")
        pen.text((middle, 490), label(self.name, "Champion", font(60), room), GOLD, font(60), "ms")
        title = label(f"champion {self.type_name}", "champion", font(36), room)
        pen.text((middle, 548), title, INK, font(36), "ms")
        pen.text((middle, 600), self.record, FAINT, font(32, False), "ms")
        return image


def _cup(pen: ImageDraw.ImageDraw) -> None:
    for left in (170, 610):
        pen.ellipse((left, 140, left + 260, 420), outline=_BRONZE, width=40)
    pen.polygon([(480, 540), (560, 540), (560, 660), (630, 730), (410, 730), (480, 660)], _BRONZE)
    pen.pieslice((310, -10, 730, 590), 0, 180, GOLD)
    pen.rectangle((310, 110, 730, 292), GOLD)
    pen.rounded_rectangle((285, 76, 755, 124), 24, _BRONZE)
    pen.rounded_rectangle((350, 720, 690, 800), 16, GOLD)
    pen.circle((520, 310), 156, BACKGROUND)


def _medal(pen: ImageDraw.ImageDraw) -> None:
    pen.polygon([(960, 130), (1070, 130), (1195, 480), (1085, 480)], _RIBBON)
    pen.polygon([(1320, 130), (1210, 130), (1085, 480), (1195, 480)], LOSS)
    pen.circle((1140, 600), 160, _BRONZE)
    pen.circle((1140, 600), 130, GOLD)

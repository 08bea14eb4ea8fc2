import asyncio
from typing import ClassVar

from PIL import Image

from bot import pictures
from bot.pictures import RENDER_QUEUE, Scene, png


class Dot(Scene):
    kind: ClassVar[str] = "test.dot"

    def draw(self):
        return Image.new("RGB", (1, 1))

    def alt(self):
        return "A dot."


async def test_a_posts_picture_waits_for_every_move_in_hand_and_an_answers_does_not(monkeypatch):
    monkeypatch.setattr(pictures, "LONGEST_HOLD", 60)
    with RENDER_QUEUE.held():
        with RENDER_QUEUE.held():
            posted = asyncio.create_task(png(Dot().picture()))
        answered = await png(Dot().picture(), awaited=True)
        done, _ = await asyncio.wait([posted], timeout=0.05)
        assert not done
    assert await posted == answered


async def test_a_bot_that_is_never_idle_still_draws():
    with RENDER_QUEUE.held():
        assert (await png(Dot().picture())).startswith(b"\x89PNG")

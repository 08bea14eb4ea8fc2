import io
from random import Random
from typing import ClassVar

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.pictures import Scene, draw_png, font, label


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Иван", "Иван"),
        ("Νίκη", "Νίκη"),
        ("Nguyễn", "Nguyễn"),
        ("𝓑𝓸𝓫", "Bob"),
        ("Ann 🔥", "Ann"),
        ("🔥", "Player 1"),
        ("孫悟空", "Player 1"),
        ("مريم", "Player 1"),
        ("अर्जुन", "Player 1"),
    ],
)
def test_a_name_is_drawn_whole_or_replaced_and_never_shown_as_boxes(name, drawn):
    assert label(name, "Player 1", font(20), 300) == drawn


@given(st.text(max_size=80), st.integers(30, 300))
def test_any_text_fits_its_width_and_has_no_missing_glyph(text, width):
    face = font(20)
    drawn = label(text, "Player 1", face, width)
    assert drawn
    assert len(drawn) == 1 or face.getlength(drawn) <= width
    box = bytes(face.getmask("孫"))
    assert all(bytes(face.getmask(character)) != box for character in drawn)


@pytest.mark.parametrize("size", [(1, 1), (5, 3), (721, 64), (3, 128), (3, 300)])
@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L"])
def test_a_picture_is_encoded_without_loss(size, mode):
    drawn = Image.frombytes(mode, size, Random(1).randbytes(size[0] * size[1] * len(mode)))

    class Noise(Scene):
        kind: ClassVar[str] = f"test.noise {size} {mode}"

        def draw(self):
            return drawn

        def alt(self):
            return "Noise."

    encoded = draw_png(Noise().picture())
    Image.open(io.BytesIO(encoded)).verify()
    assert Image.open(io.BytesIO(encoded)).tobytes() == drawn.tobytes()

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.pictures import font, label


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

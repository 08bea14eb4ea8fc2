import pytest

from bot.members.lettering import legible, unstacked

PILE = "\u0316\u0317\u0324\u0325\u0330\u0333\u034f\u035c\u0361\u0489"


def latin(character):
    return character < "\u0500" or character in "ẹ❤\u2800\ufe0f\ufffd"


@pytest.mark.parametrize(
    "name", ["Nguyễn", "Ọ̀ṣọ́ọ̀sì", "ᾅδης", "שָּׁלוֹם", "น้ำผึ้ง", "बुद्धिं", "བསྒྲུབས", "1️⃣ 👨‍👩‍👧 ❤️"]
)
def test_the_marks_of_real_writing_stay(name):
    assert len(unstacked(name)) == len(name)


def test_a_pile_of_marks_is_cut_to_one():
    assert unstacked(f"Z{PILE}o{PILE * 3}e") == "Z\u0316o\u0316e"
    assert unstacked("ก" + "\u0e49" * 40) == "ก\u0e49"
    assert len(unstacked("ก" + "".join(map(chr, range(0xE47, 0xE4F))))) == 5


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        (f"Z{PILE}ed", "Z\u0316ed"),
        ("A\u0489nn", "Ann"),
        ("Bẹ\u0301ni", "Bẹ\u0301ni"),
        ("Ann\u3164Lee\u2800", "Ann Lee"),
        ("An\u200dn", "Ann"),
        ("❤\ufe0f Ann 🔥\u0301\ufffd", "❤ Ann"),
        ("\u2800\u3164", ""),
        ("\u0301\u0301", ""),
        ("Son 悟空", ""),
    ],
)
def test_only_what_the_font_can_show_is_kept(name, drawn):
    assert legible(name, latin) == drawn

from hypothesis import given
from hypothesis import strategies as st

from rules.words import fold, nearest


def test_folding_drops_what_keyboards_and_markdown_add():
    assert fold(" **Zoë’s** — ＧＲＡＢ\u00a0Attack! ") == "zoes grab attack"
    assert fold("孫悟空") == "孫悟空"


@given(st.text())
def test_folded_text_folds_to_itself(text):
    assert fold(fold(text)) == fold(text)


def test_a_typo_finds_its_word_and_nonsense_finds_none():
    assert nearest("blcok", ["Block", "Grab"]) == ("Block",)
    assert nearest("xyzzy", ["Block", "Grab"]) == ()


@given(st.text(st.characters(max_codepoint=127)))
def test_plain_letters_fold_the_same_beside_accented_ones(text):
    assert fold(f"{text} é") == fold(f"{text} e")

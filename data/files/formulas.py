"""The apostrophes that keep exported text from running as a formula in a spreadsheet.

A spreadsheet that assumes another separator than ours ignores our quotes, so it may start a cell
after any separator or line break inside the text.
"""

import re

_AFTER_SEPARATOR = r"(?:^|(?<=[,;|\t\r\n]))[^\S\t\r\n]*+"
_FORMULA = r"""["']*+[=+\-@＝＋－＠]"""
_CALL = r"""["']*+(?:=\S|[+\-@][^\s(|!]{0,99}+[(|!])"""
"""After a space only this is guarded, so that `speed +20%` and `a - b` stay as they are."""

_UNGUARDED = re.compile(f"{_AFTER_SEPARATOR}(?={_FORMULA})|[ :](?={_CALL})")
_GUARDED = re.compile(f"({_AFTER_SEPARATOR})'(?={_FORMULA})|([ :])'(?={_CALL})")


def guarded(cell: str) -> str:
    return _UNGUARDED.sub(r"\g<0>'", cell)


def unguarded(cell: str) -> str:
    return _GUARDED.sub(r"\1\2", cell) if "'" in cell else cell

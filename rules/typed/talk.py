"""How talk looks, in any game: asides, quotations, questions and remarks about moves."""

import re
from collections.abc import Callable

from rules.typed.emphasis import SERVER_EMOJI
from rules.words import fold

_ASIDE = re.compile(
    r"\(\(.*?(?:\)\)|\Z)|\[\[.*?\]\]|\{\{.*?\}\}|[(\[]\s*ooc\b[^)\]]*[)\]]?"
    r"|(?:(?<!\S)//|\booc\s*[:\-–—]|^\W*ooc\b)[^\n]*|^-# [^\n]*",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_QUOTED = re.compile(
    r"```.*?(?:```|\Z)|^>>> .*|^> [^\n]*|^>$|~~[^\n]*?~~", re.DOTALL | re.MULTILINE
)
_CODE = re.compile(r"`[^`\n]+`")
_NUMBER_FIRST = re.compile(r"\W*\d\b")
_BOT_COMMAND = re.compile(r"(?:pk[;!]|tul!|t!|[/!][a-z]{2,})", re.IGNORECASE)
_ANNOUNCING = re.compile(
    r"(?:(?:ok|okay|alright|fine|hm+|uh+|um+|eh|actually|right|well|so|screw it)\b[,.!]* +)*"
    r"(?:(?:(?:my|last|final|first) )*(?:move|action|turn|choice)(?: \d\d?)?(?: is|:| [-–—]) +)?"
    r"(?P<will>(?:i['’]?ll|i will|i['’]?m|i|let['’]?s) +(?:just +)?)?"
    r"(?P<use>(?:(?:go|going|open|opening|start|starting|finish|finishing|end|answer|respond)"
    r"(?: it)?(?: off)? (?:with|for)|use|using|do|doing|choose|pick) +(?:an? +|the +)?)?",
    re.IGNORECASE,
)
_COURTESY = r"this (?:turn|time|round)|please|pls|plz|thanks|thx|for me|for now|first"
_DIALOGUE = re.compile(r'"[^"\n]*"|“[^”\n]*”|«[^»\n]*»')


def _any_of(words: str) -> Callable[[str], bool]:
    pattern = re.compile(rf"\b(?:{words.replace(', ', '|')})\b")
    return lambda text: bool(pattern.search(fold(text)))


is_about_the_game = _any_of(
    "what if, should (i|we|you|u), (can|could|do|did) (i|we|you|u), would (that|it|this|be|you|i), "
    "(would|should|could|might) (have|of|probably|say|go), id (have|say|go|do), shouldve, couldve, "
    "wouldve, shoulda, example, e g, like this, like so, format, syntax, legal, allowed, the bot, "
    "(next|last|previous) (time|round|turn|match|fight|game|week|night), typed?, typing, posted, "
    "thinking (of|about), (was|am|im) (gonna|going to), plan, plans, options, tier list, recap, "
    "predictions?, hypothetically, reminder, tips?, draft, if i, "
    r"\w+ed on \d, questions"
)
"""Words that hardly ever stand in narration."""

is_remark = _any_of(
    "is, isnt, was, wasnt, are, arent, were, does, doesnt, did, didnt, has, had, been, costs?, "
    "deals, should, shouldnt, would, wouldnt, could, couldnt, can, cant, might, maybe, if, or, "
    "gonna, wanna, about to, going to, tempted, dont, wont, never, always, usually, probably, "
    "think, thought, know, knew, hope, wish, guess, mean, meant, love, hate, like, want, need, "
    "forgot, nice, good, great, cool, sick, op, broken, overpowered, underrated, best, worst, "
    "better, lol, lmao, lmfao, haha+, xd, omg, btw, tbh, imo, idk, ngl, fyi, irl, brb, afk, gtg, "
    "gg, sorry, thanks, sec, second, minute, tomorrow, tonight, later, yesterday, earlier, damage, "
    "every, percent, spam, spamming, nerf, buff, why, how, what, whats, who, that, this"
)
"""Words that make a sentence one about a move, and not the move itself."""

is_small_talk = _any_of(
    "hi+, hello+, hey+, yo, sup, gg, ggs, gl, hf, glhf, wp, thanks?, thx, ty, lol, lmao, lmfao, "
    "haha+, hah, xd, oof, ouch, ow, ugh, damn, dang, wow, omg, nice, cool, good, bad, ok, okay, k, "
    "kk, yes, yeah, yep, no+, nope, brb, afk, gtg, bye, sorry, oops, hm+, rip, welp, yay, bruh, "
    "be right back, hold on, hang on, one sec, my bad, well played, "
    "your (turn|move), same, sure, true"
)


def without_asides(text: str) -> str:
    """The text without its out-of-character parts."""
    text = _ASIDE.sub("", text).strip()
    return "" if _IN_BRACKETS.fullmatch(text) or _BOT_COMMAND.match(text) else text


def is_aside(text: str) -> bool:
    return bool(text.strip()) and not fold(without_asides(text))


def without_quotations(text: str) -> str:
    """Quotes, code and struck-out words show a move, and don't make it. `1. `kick`` does."""
    lines = _QUOTED.sub("", text).splitlines()
    return "\n".join(
        line if _NUMBER_FIRST.match(line.partition("`")[0]) else _CODE.sub("", line)
        for line in lines
    ).strip()


def without_announcement(text: str) -> str:
    """The move alone, from "ok, I'll go with a kick this time". It may be no move at all."""
    lead = _ANNOUNCING.match(text)
    assert lead
    declared = "|that one|this one|that|it|then|now|again" * bool(lead["will"] or lead["use"])
    tail = rf"(?i)(?:,? (?:{_COURTESY}{declared})){{1,3}}[.!]*$"
    return re.sub(tail, "", text[lead.end() :])


def without_dialogue(text: str) -> str:
    """Spaces in the place of what characters say, so that every other word stays where it was."""
    return _DIALOGUE.sub(lambda found: " " * len(found[0]), text)


def is_question(text: str) -> bool:
    return bool(re.search("[?？¿]", without_dialogue(text)))


def trails_off(text: str) -> bool:
    """As in "kick... no"."""
    return bool(re.search(r"\.\.|…", without_dialogue(text)))


def first_sentence(text: str) -> str:
    return re.split(r"(?<=[.!?])\s|\s[-–—]\s|\n", text, maxsplit=1)[0]


def words_of(text: str) -> list[str]:
    return fold(SERVER_EMOJI.sub("", text)).split()

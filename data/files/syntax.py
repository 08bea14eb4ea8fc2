"""What is wrong with a file's JSON or YAML, in place of its parser's words."""

import json

import yaml

_CUT_SHORT = "the file ends too early. Is part of it missing, or a closing bracket?"
_JSON = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing here",
    "Expecting ':' delimiter": "a colon is missing after the key",
    "Expecting property name": 'a key should start here, in straight double quotes (")',
    "Unterminated string": "the quote that opens here is never closed",
    "Invalid control": "a line break or tab stands inside quotes. Is a closing quote missing?",
    "Invalid \\": "a backslash in text must be doubled",
    "Extra data": "there is more after the closing bracket",
}
_YAML = {
    "mapping values": "put quotes round text that holds a colon, or else check the indentation",
    "found unexpected end": "a quote is never closed",
    "did not find expected ','": "a comma or a closing bracket is missing",
    "did not find expected node": "a value or a closing bracket is missing",
    "could not find expected ':'": "a colon is missing after the key above",
    "found unknown escape": "a backslash in double quotes must be doubled",
    "but found another document": "a second document starts here. Remove the --- line",
}
_NEEDS_QUOTES = ("alias", "tag", "alphabetic", "cannot start any token", "comment or line break")
_YAML_HABITS = {
    "```": "remove the ``` lines",
    "\n\t": "indent with spaces, not tabs",
    ":\u00a0": "retype the non-breaking space that follows a colon",
}
"""What people, phones and chat windows do to a file."""


def json_problem(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not after:
        return _CUT_SHORT if before else "the file is empty."
    if after.startswith("```"):
        return "remove the ``` lines."
    if after.startswith(("//", "/*", "#")):
        return "JSON can't hold comments."
    if "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        return "remove the comma before the closing bracket."
    other = 'a value should start here. Text needs straight double quotes (")'
    if not before:
        other = "the file should start with {"
    return _ended(next((said for key, said in _JSON.items() if error.msg.startswith(key)), other))


def yaml_problem(error: yaml.MarkedYAMLError, text: str) -> str:
    problem = str(error.problem)
    found = [said for habit, said in _YAML_HABITS.items() if habit in text]
    found = found or [said for key, said in _YAML.items() if problem.startswith(key)]
    if not found and any(word in problem for word in _NEEDS_QUOTES):
        found = ["text that starts with a symbol, such as * or @, needs quotes"]
    said = ", and ".join(found) or "check the indentation and the quotes"
    return _ended(said[0].upper() + said[1:])


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith("?") else f"{sentence}."

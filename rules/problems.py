"""What is wrong with a value, in words for people who have never heard of a validator."""

from pydantic_core import ErrorDetails

_BY_TYPE = {
    "missing": "is missing",
    "extra_forbidden": "is not a known key",
    "greater_than_equal": "must be at least {ge:,}",
    "greater_than": "must be more than {gt:,}",
    "less_than_equal": "can be at most {le:,}",
    "less_than": "must be less than {lt:,}",
    "string_too_long": "is longer than the limit of {max_length:,} characters",
    "string_too_short": "is too short",
    "string_pattern_mismatch": "is not written the way that the other entries are",
    "too_long": "is longer than the limit of {max_length:,}",
    "too_short": "needs at least {min_length:,}",
    "literal_error": "should be {expected}",
    "enum": "should be {expected}",
    "union_tag_invalid": "should be one of {expected_tags}",
}
_BY_KIND = {
    "int": "should be a whole number",
    "float": "should be a number",
    "finite": "should be a number",
    "bool": "should be yes or no",
    "string": "should be text",
    "path": "should be the path of a file",
    "tuple": "should be a list",
    "list": "should be a list",
    "dict": "should be a set of keys with values",
    "model": "should be a set of keys with values",
}


def plainly(error: ErrorDetails) -> str:
    """The rest of a sentence that starts with the value's name. It never quotes the value."""
    kind, context = error["type"], error.get("ctx", {})
    if kind == "value_error":  # Our own validators' messages are already plain.
        return str(context["error"]).rstrip(".")
    if kind in _BY_TYPE:
        return _BY_TYPE[kind].format(**context).replace("'", "")
    return _BY_KIND.get(kind.partition("_")[0], "can't be used here")

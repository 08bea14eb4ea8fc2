"""Lists that take more than one screen."""

from bot.posts import Button, Row, route_id

PAGE = 10
"""Lines on a page. Fetch one more, to learn whether another page follows."""


def page_buttons(route: str, page: int, fetched: int, *arguments: object) -> tuple[Row, ...]:
    """The route takes the page, counted from 0, and then `arguments`."""
    more = fetched > PAGE
    back = Button(label="Previous", id=route_id(route, page - 1, *arguments), disabled=not page)
    on = Button(label="Next", id=route_id(route, page + 1, *arguments), disabled=not more)
    return ((back, on),) if page or more else ()

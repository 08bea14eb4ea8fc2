"""The screen that shows a character the ways back to life, and those that are open to them."""

from bot.client import Interaction
from bot.durations import HOUR, now, spell
from bot.markdown import escape
from bot.posts import Button, Post, Row, route_id
from cogs.base import content_here
from cogs.ki.characters import home
from cogs.ki.characters.cards import COLOUR
from cogs.ki.characters.picking import menu_of
from data.ki import store
from data.ki.store import Character
from rules.ki.characters import afterlife
from rules.ki.content import Content


async def ways_back(interaction: Interaction, character: Character) -> Post:
    content: Content = content_here(interaction, "ki")
    sheet, number = character.body, character.id
    wishes: list[Button] = []
    for place, dragon in afterlife.full_sets(content, sheet):
        if home.is_allowed(afterlife.wish_back, sheet, dragon, now()):
            wish_id = route_id("ki.wish", number, place, number)
            wishes.append(Button(label=f"Wish on {dragon}"[:80], id=wish_id, style="primary"))
        wish_id = route_id("ki.whom", "ki.wish", number, place)
        wishes.append(Button(label=f"Wish for another on {dragon}"[:80], id=wish_id))
    lines = [
        f"**A wish** spends {content.dragonballs_in_a_set} dragonballs of one set, yours or a "
        "friend's. Each set brings a character back once."
    ]
    rows: list[Row] = [tuple(wishes[:5])] if wishes else []
    if sheet.dead:
        snake = Button(label="Snake Way", id=route_id("ki.snake", number), style="primary")
        places = Button(label="Trade places", id=route_id("ki.whom", "ki.plead", number, "trade"))
        rows.insert(0, (places,) if sheet.snake_way_used else (snake, places))
        used = "has been used" if sheet.snake_way_used else "is free, but works only once"
        lines.insert(0, f"**Snake Way** {used}.")
        lines.append("**Trade places** asks a living character to die instead.")
        masters = await store.masters(interaction.client.db.read, character)
        if masters and now() >= sheet.on_leave_until:
            leave = spell(content.leave_hours * HOUR)
            lines.append(f"**A master** can let you spend {leave} among the living.")
            rows.append(menu_of(masters, "Ask a master…", route_id("ki.plead", number, "leave")))
    title = f"The ways back for {sheet.name}" if sheet.dead else f"{sheet.name}'s dragonballs"
    rows.append((home.back(number),))
    return Post(title=escape(title), text="\n".join(lines), colour=COLOUR, rows=tuple(rows))

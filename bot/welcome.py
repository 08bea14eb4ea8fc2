"""What the bot says to people who have not used it yet."""

from bot.next_steps import command_button
from bot.posts import Post

COLOUR = 0x5865F2
ABOUT = "I referee battles that you play a turn at a time, over minutes or days."

_PLAY = command_button("Play", "help", main=True)

WELCOME = Post(
    title="Battleboard is here",
    text=f"{ABOUT}\n\n**Play** shows the games, and you can try each one alone. So does `/help`, "
    "at any time.\n**Set up** is for moderators, who can choose the games and their channels. "
    "Everything works without it.",
    colour=COLOUR,
    rows=((_PLAY, command_button("Set up", "mod settings")),),
)

GREETING = Post(
    content=f"Hello! {ABOUT} Press **Play**, or type `/help`.",
    rows=((_PLAY, command_button("My matches", "match list")),),
)

GREETING_BY_DM = GREETING.but(
    content=f"{GREETING.content}\n-# Matches start in a server's channel. None of yours takes "
    "moves by DM just now, so nothing was played."
)

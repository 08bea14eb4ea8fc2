"""What the parts of the Ki picture share."""

WIDTH, MARGIN = 720, 28
NIGHT, TRACK, LOST = "#161a2b", "#2c3350", "#8f2f45"
WHITE, GREY = "#f4f5fb", "#a9b0cc"
SIDES = (("#ff9d2e", "#ffd08a"), ("#3fb6ff", "#a8e0ff"))
"""Each side's colour, and a lighter one."""

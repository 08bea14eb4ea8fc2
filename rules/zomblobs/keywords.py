"""The fixed words of a typed order, which no unit or Action may be named."""

from rules.words import fold
from rules.zomblobs.hexes import COMPASS, Facing

HEX = r"\b([a-m]) ?0?(\d{1,2})\b"

MOVE = {"move", "moves", "go", "walk", "run", "from"}
STAY = {"stay", "stand", "hold"}
FACE = {"face", "facing", "faces", "turn"}
USE = {"use", "uses", "using", "with"}
PLACE = {"at", "on"}
AT = PLACE | {"target", "targeting", "against", "vs", "attack", "attacks", "hit", "hits"}
SELF = {"self", "itself", "myself", "me"}
OWN = {"my", "own", "friendly", "ally"}
ENEMY = {"enemy", "their", "your"}
INERT = {"inert"}
FILLER = {"and", "then", "the", "to", "i", "ill", "it", "hex", "put", "still", "blob", "action"}
DIRECTIONS: dict[str, Facing] = {
    word: facing
    for facing, name in COMPASS.items()
    for word in (facing.lower(), " ".join(facing.lower()), fold(name), name.replace("-", ""))
} | {"up": "N", "down": "S"}
NO_HEXSIDE = {"e", "w", "east", "west", "left", "right"}
DEFEND = {"roll defence", "roll defense", "roll", "defend", "defence", "defense"}

KEYWORDS = MOVE.union(
    STAY, FACE, USE, AT, SELF, OWN, ENEMY, INERT, FILLER, DIRECTIONS, NO_HEXSIDE, DEFEND
)

from data.contents import load_content
from rules.zomblobs.content import Options, Player, Recruit
from rules.zomblobs.game import Zomblobs

CONTENT = load_content(Zomblobs)


def table(rng):
    options = Options(
        map=rng.choice(CONTENT.maps).name,
        size=rng.choice(["quick", "quick", "full"]),
        handicap=rng.choice([0, 0, 8, -8]),
        campaign=rng.random() < 0.5,
        defenders_roll=rng.random() < 0.5,
    )
    return options, [player(name, rng) for name in ("Ann", "Bob")]


def player(name, rng):
    breed = rng.choice(CONTENT.breeds)
    if rng.random() < 0.7:
        return Player(name=name, breed=breed.name)
    cheapest = min(breed.units, key=lambda card: card.value).name
    veteran = Recruit(unit=cheapest, absorbed=rng.sample(list(CONTENT.cards), 3))
    return Player(name=name, units=[veteran, cheapest])

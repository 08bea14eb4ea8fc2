from PIL import Image, ImageColor

from bot.strokes import INK
from cogs.ki.art.energy import blast_radius
from cogs.ki.art.heads import head
from cogs.ki.art.palette import SIDES
from cogs.ki.art.plates import Bar, Plate


def bar(**changes):
    plain = {"name": "Goku", "seat": 0, "side": 0, "power": 1000, "ki": 1000, "before": 1000}
    return Bar(**plain | {"note": ""} | changes)


def test_no_two_seats_differ_only_in_colour():
    assert (
        len({head(seat, 0, "calm", False, 1).getchannel("A").tobytes() for seat in range(12)}) == 12
    )


def test_a_blast_grows_with_every_move_of_charging_and_always_fits():
    sizes = [blast_radius(percent) for percent in range(15, 106, 15)]
    assert sizes == sorted(set(sizes)) and blast_radius(1000) < 80


def test_a_bar_is_as_long_as_the_share_of_ki_that_is_left():
    def share(ki):
        image = Image.new("RGB", (306, 40), INK)
        Plate(bar(ki=ki), 0, 306).draw_bar(image, 0, 32)
        return (
            sum(image.getpixel((x, 3)) == ImageColor.getrgb(SIDES[0][0]) for x in range(306)) / 300
        )

    assert [round(share(ki), 1) for ki in (0, 300, 800, 1000)] == [0, 0.3, 0.8, 1]


def test_long_names_that_differ_only_in_their_number_stay_apart():
    names = [bar(name=f"Lesser Imp of the Ninth Pit {n}").shown_name(25, 200) for n in (1, 2)]
    assert [name[-3:] for name in names] == ["… 1", "… 2"]


def test_conditions_that_do_not_fit_are_counted_so_a_card_stays_short():
    crowded = bar(effects=tuple(f"speed -{n}% (2 rounds)" for n in range(12)))
    assert len(Plate(crowded, 0, 250).chip_lines) == 4

from cogs.brawl.picture import Gauge, Meters


def bar(percent):
    """The pixels along the middle of a lone fighter's meter."""
    rows = [Gauge(name="波動" * 40, percent=percent)]
    image = Meters(rows=rows, critical_over=100, knockout_at=300).draw()
    return [image.getpixel((x, 80)) for x in range(25, 508)]


def filled(percent):
    return sum(now != empty for now, empty in zip(bar(percent), bar(0), strict=True)) / len(bar(0))


def test_a_meter_fills_in_proportion_and_stops_at_the_knockout():
    assert [round(filled(percent), 1) for percent in (60, 150, 300, 390)] == [0.2, 0.5, 1, 1]

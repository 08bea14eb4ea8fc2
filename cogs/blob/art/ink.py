"""The size and the seats' colours, which the parts of Blob Fighter's pictures share."""

WIDTH, HEIGHT = 720, 520
SEAT_COLOURS = ("#3fe0c5", "#ff9950")

"""Results, and the ratings and corrections that follow from them."""

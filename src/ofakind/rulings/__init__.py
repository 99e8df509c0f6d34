"""People's rulings on pairs of answers, and the file that keeps them."""

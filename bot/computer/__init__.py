"""The computer: an opponent, hints, reviews and the study board."""

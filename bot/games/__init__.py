"""Games between people: challenges, moves, clocks, alerts and the board's message."""

"""The private card that sets up a game, with a friend or against the computer."""

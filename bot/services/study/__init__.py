"""The study board: opening a position, moves or a record, and walking through it."""

"""Help, lessons, puzzles and solitaire."""

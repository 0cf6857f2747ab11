"""The computer as opponent and coach, and the processes that it thinks in."""

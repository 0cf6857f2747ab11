"""Commands, buttons, replies and live messages in general. It knows no feature."""

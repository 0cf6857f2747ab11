"""The Discord bot. Each feature has a folder of its own, and `app.py` puts them together."""

"""A server's club: its settings, its posts, its honours and its moderation."""

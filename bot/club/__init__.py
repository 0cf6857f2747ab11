"""A server's settings, its posts and its moderation."""

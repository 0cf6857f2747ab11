"""What a club does by itself."""

from bot.club.jobs import moderation, posts, roles

__all__ = ["moderation", "posts", "roles"]

"""What a club does by itself."""

from bot.club.jobs import mornings, posts, roles
from bot.club.rules import moderation
from bot.schedule.dispatcher import simple_job

__all__ = ["mornings", "posts", "roles"]

simple_job(moderation.RERATE, moderation.rerate)

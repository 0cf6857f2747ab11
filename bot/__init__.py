"""The Discord bot: commands call services, and delivery sends the views of what happened."""

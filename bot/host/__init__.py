"""What the person who runs the bot deals with: its token, its link to Discord, its health."""

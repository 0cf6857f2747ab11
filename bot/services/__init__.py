"""What can happen. Each action is one transaction, and nothing here knows of Discord."""

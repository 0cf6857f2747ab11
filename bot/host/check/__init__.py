"""`mancala check`: trying the real Discord with the host's token. It never opens the database."""

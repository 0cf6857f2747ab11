"""Swiss tournaments, once or every week."""

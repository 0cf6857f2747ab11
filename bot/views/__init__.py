"""Values in, messages out. No database and no decisions."""

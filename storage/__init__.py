"""All SQL. Each module holds one model, and functions that take a transaction."""

"""All SQL. Each module is one table's functions, which take a transaction and plain values."""

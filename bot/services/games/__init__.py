"""Games between the challenge and the result."""

"""Getting messages to Discord, which may be slow or refuse. What is stored never depends on it."""

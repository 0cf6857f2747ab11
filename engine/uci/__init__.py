"""UCI as the Oware engine Aalina speaks it: our side as an engine, and matches against others."""

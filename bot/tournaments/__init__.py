"""Tournaments: Swiss, leagues and knockouts, once or every week."""

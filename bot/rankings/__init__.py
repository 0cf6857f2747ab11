"""Ratings, leaderboards, profiles and titles."""

"""Ratings, and the boards and profiles that are made of them."""

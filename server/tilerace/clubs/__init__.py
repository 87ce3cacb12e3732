"""Clubs: their members, their seasons and the tournament that they repeat each week."""

"""Guests: their names, tokens, ratings and streams."""

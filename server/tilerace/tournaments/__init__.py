"""Tournaments that run themselves. On the wire and in routes they are called events."""

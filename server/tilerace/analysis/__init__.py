"""Runs and caches the analyses of finished matches. The maths is in the engine."""

"""Runs a tournament: requests, timers, pairing and rooms. All I/O goes through effects."""

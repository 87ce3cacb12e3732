"""Runs a room: requests, timers, bots and rematches. All I/O goes through effects."""

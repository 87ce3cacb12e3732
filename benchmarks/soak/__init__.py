"""Bots that play on each Redis set-up, through random faults. See docs/durability.md."""

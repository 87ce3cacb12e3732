"""A room's facts and the state that follows from them. No I/O, clock or randomness."""

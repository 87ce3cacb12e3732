"""Playing alone: the daily board, and personal bests."""

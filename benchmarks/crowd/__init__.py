"""One room with many spectators, some of whom stop reading."""

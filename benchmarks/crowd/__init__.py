"""One room with a large audience, some of whom stop reading."""

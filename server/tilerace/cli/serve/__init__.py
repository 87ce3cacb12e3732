"""`serve`, with its options and what it prints."""

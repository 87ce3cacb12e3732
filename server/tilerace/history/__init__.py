"""Each guest's finished games, and their score against each rival."""

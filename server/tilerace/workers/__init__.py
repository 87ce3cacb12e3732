"""Several nodes behind one port: their supervisor, and what they share."""

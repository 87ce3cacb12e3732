"""What the JSON routes answer."""

"""What each player of a finished game could have done better. See docs/analysis.md."""

"""Held runs, reports and their evidence, and refunds. See docs/fairness.md."""

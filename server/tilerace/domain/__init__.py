"""Ids, refusals and the stored types that all features share."""

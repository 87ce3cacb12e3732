"""Runs each log's state machine on one node, and commits its facts to the store."""

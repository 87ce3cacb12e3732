"""Connects sockets to the owners of logs, on this node or another."""

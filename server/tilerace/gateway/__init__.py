"""The node's one port: HTTP, websockets and their limits."""

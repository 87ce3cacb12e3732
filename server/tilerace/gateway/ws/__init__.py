"""Websockets: connections, sessions and the handlers of requests."""

"""HTTP: the web client, `/api/`, health and metrics."""

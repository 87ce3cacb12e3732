"""What any server process needs: background tasks, worker processes and metrics."""

"""What any server process needs: background tasks, job processes and metrics."""

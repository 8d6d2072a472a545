"""What a process tells its operator: logging and metrics."""

"""Reading an export, and giving a verdict on it."""

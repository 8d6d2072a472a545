"""The bobing command."""

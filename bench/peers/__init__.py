"""What Bobing is measured against. Each module is served by a process of its own."""

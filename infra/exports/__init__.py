"""Reading, checking and comparing export files."""

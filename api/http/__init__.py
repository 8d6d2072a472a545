"""What every route shares: reading requests, writing replies and reporting problems."""

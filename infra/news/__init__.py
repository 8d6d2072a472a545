"""How processes tell each other of new entries: by Postgres's NOTIFY, or on Valkey or Redis."""

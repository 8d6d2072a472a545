"""The hash chain, for any kind of event."""

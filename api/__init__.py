"""The service's interfaces: HTTP, the command line and the reference page."""

"""What the service does. HTTP and the command line call this layer, and nothing below it."""

"""The settings in the environment, and the URLs of the database and the bus."""

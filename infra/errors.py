"""Faults of the surroundings, as opposed to refusals by the game."""


class SetupError(Exception):
    """Something the operator must put right. The message is one line that says what and how."""


class Unavailable(Exception):
    """The work can't be done now, or there is no telling whether it was. A retry may succeed."""

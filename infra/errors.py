"""Faults of the surroundings, as opposed to refusals by the game."""


class SetupError(Exception):
    """Something the operator must put right. The message is one line that says what and how."""


class Unavailable(Exception):
    """The work can't be done now, or there is no telling whether it was. A retry may succeed."""


class Unreadable(Exception):
    """There is no telling whether this is a sound log, or a log at all."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"Line {line} {cause}" if line else cause)
        self.line = line

"""Errors caused by the environment or the input files, as opposed to refusals by the game."""

from domain.messages import Message, say


class SetupError(Exception):
    """A problem for the operator to fix. The message is one line that says what to do."""


class Unavailable(Exception):
    """The work can't be done now, or its outcome is unknown. A retry may succeed."""


class UnreadableLog(Unavailable):
    """One stored log is damaged, or a newer release wrote to it. Other logs are unaffected."""


class Unreadable(Exception):
    """The source can't be read as a log, so there is no verdict on it."""

    def __init__(self, cause: Message, line: int | None = None) -> None:
        # Translators: the cause goes on from the line as its subject, as in "is not valid JSON".
        super().__init__(say("Line {line} {cause}", line=line, cause=cause) if line else cause)
        self.line = line

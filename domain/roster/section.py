"""Lines that head the people below them: a table, a group, or an answer such as "Not coming"."""

from dataclasses import dataclass
from typing import Final

from domain.messages import Message, say
from domain.roster import wording as w
from domain.roster.model import Entry
from domain.roster.names import apply_answer
from domain.roster.vocabulary import folded, pattern

_COUNT: Final = pattern(r" ?(?:\(\d+ ?人?\))? ?:?$")
_ANSWER: Final = pattern(r"(?:<declined>|<undecided>|<accepted>|yes|no)(?:人员|名单|的)?")


@dataclass
class Section:
    table: str = ""
    group: str = ""
    answer: str = ""

    def begin(self, text: str) -> Message | None:
        """If the text is such a line, take it up and return what it is."""
        label = text[: len(_COUNT.sub("", folded(text)))]
        if title := w.table_title(text):
            self.table, self.answer = title, ""
            return w.TABLE_TITLE
        if w.is_group(label):
            self.group = label
            return say("a group's name")
        if _ANSWER.fullmatch(folded(label)):
            self.answer = label
            return w.HEADINGS
        return None

    def apply(self, entry: Entry) -> None:
        entry.table, entry.group = entry.table or self.table, entry.group or self.group
        if self.answer and not entry.left_out:
            apply_answer(entry, self.answer)

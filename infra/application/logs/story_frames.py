"""The `story` frames of one stream. A log's streams in one language share each frame."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from infra.application.logs.queries import LogQueries
from infra.application.logs.story import Query, Stories, StoryPage
from infra.languages import Language
from infra.live.feed import Feed
from infra.live.live_log import LiveLog
from infra.store import history
from infra.story_lines import in_words, mark_undone

_LINES_IN_A_FRAME: Final = 500


@dataclass(slots=True)
class StoryCursor:
    """It has told every command that starts at or before `after`."""

    stories: Stories
    log: LogQueries[Any]
    language: Language
    encode: Callable[[StoryPage], bytes]
    after: int

    def take(self, live: LiveLog[Any], feed: Feed) -> bytes:
        """Return the frame for the latest commands, unless they must be read from the log."""
        if self.after == live.state.version:
            return b""
        key = self.language.tag, self.after
        if frame := feed.story_frames.get(key) or self._tell_from_memory(live, feed):
            feed.story_frames[key] = frame
            self.after = live.state.version
        return frame

    async def read_page(self) -> tuple[bytes, int]:
        """Return the next frame from the log, and the cursor after it."""
        query = Query(0, self.log.state.version, _LINES_IN_A_FRAME, self.after)
        page = await self.stories.page(self.log, self.language, query)
        return self.encode(page), page.next

    def _tell_from_memory(self, live: LiveLog[Any], feed: Feed) -> bytes:
        version, start = live.state.version, live.recent_state(self.after)
        stored = feed.last(version - self.after)
        if not (stored and start and start.version == self.after):
            return b""
        commands = live.kind.decider.by_command(history.read_records(live.kind, stored), start)
        narrator = self.log.narrator()
        lines = [
            line
            for entries, before, state in commands
            for line in in_words(entries[0], narrator.tell(entries, before, state), self.language)
        ]
        return self.encode(StoryPage(mark_undone(lines), version, version, self.after + 1))

"""The measures, by the names that the command line takes."""

from collections.abc import Awaitable, Callable
from typing import Final

from bench.measures.banquet import banquet
from bench.measures.bus import bus
from bench.measures.evening import evening
from bench.measures.fanout import fanout
from bench.measures.festival import festival
from bench.measures.free_turns import free_turns
from bench.measures.guests import guests
from bench.measures.idle import idle
from bench.measures.late_roll import late_roll
from bench.measures.long_log import long_log
from bench.measures.memory import memory
from bench.measures.page import page
from bench.measures.patches import patches
from bench.measures.presence import presence
from bench.measures.rolls import rolls
from bench.measures.stall import stall
from bench.measures.sweep import sweep
from bench.measures.timeouts import timeouts
from bench.measures.verify import verify
from bench.measures.worst import worst
from bench.result import Result
from bench.rig import Rig

MEASURES: Final[dict[str, Callable[[Rig, Result], Awaitable[None]]]] = {
    "rolls": rolls,
    "fanout": fanout,
    "idle": idle,
    "festival": festival,
    "banquet": banquet,
    "guests": guests,
    "evening": evening,
    "page": page,
    "bus": bus,
    "patches": patches,
    "presence": presence,
    "timeouts": timeouts,
    "free-turns": free_turns,
    "late-roll": late_roll,
    "long-log": long_log,
    "verify": verify,
    "stall": stall,
    "worst": worst,
    "memory": memory,
    "sweep": sweep,
}

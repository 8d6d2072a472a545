"""Faults that fall on work that no request starts: turn timers, and presence."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import datetime
from itertools import groupby
from urllib.parse import urlsplit

from domain.room.settings import MIN_TIMER_SECONDS
from infra.private_postgres import private_postgres
from infra.private_postgres.cluster import Cluster
from tests.chaos.clients import Table, Watcher, insist, new_key
from tests.chaos.crashes import restart_without_a_checkpoint
from tests.chaos.subscribers import open_stream
from tests.client import ok, read_frames, refusal
from tests.postgres import fresh_database, query, reachable_folder
from tests.servers import eventually

# So many that the timer never acts for them all in a row, which would put it to sleep.
_PLAYERS = [f"Guest {number}" for number in range(100)]
_EVENT_OF = {"roll": "RollRecorded", "skip": "TurnSkipped", "away": "PlayerChanged"}


def servers_killed_at_deadlines(stage):
    """kill -9 of a server while its clock acts, with throws racing the deadlines"""
    kills = 2 * stage.size
    with _timed_games(stage, stage.pair) as games:
        for kill in range(kills):
            # Only the clock skips, in rooms where no player's throw could make up for a lost turn.
            victim, survivor = kill_as_the_clock_appends(stage, _EVENT_OF["skip"], commit=kill % 2)
            games.wait_for_overdue_turns(survivor)
            stage.wait_until_ready(victim.wait_until_serving(), survivor)
    return f"{kills} kills; {games.summary}"


def kill_as_the_clock_appends(stage, event, *, commit):
    """Return the server that was killed, which is starting again, and the other one."""
    victim, survivor = stage.random.sample(stage.pair, 2)
    caught = victim.proxy.catch(event)
    survivor.proxy.refuse()  # so that it is the victim that takes the work
    try:
        link = caught.result(60)
        if commit:
            link.commit_unacknowledged()
        victim.kill()
        link.cut()
    finally:
        survivor.proxy.mend()
    victim.launch()
    return victim, survivor


def postgres_killed_at_deadlines(stage):
    """Postgres down across deadlines, with throws racing them"""
    with (
        reachable_folder() as folder,
        private_postgres(folder) as url,
        stage.servers(2, url) as servers,
        _timed_games(stage, servers) as games,
    ):
        for _ in range(stage.size):
            deadline = _deadline(_turn(stage.random.choice(games.tables), servers[0]))
            time.sleep(max(0, deadline - time.time() + stage.random.uniform(-0.02, 0.06)))
            # For this long, so that every room's deadline passes during the outage.
            restart_without_a_checkpoint(Cluster(folder), seconds_down=MIN_TIMER_SECONDS)
            games.wait_for_overdue_turns(servers[0])
        recoveries = (folder / "postgres.log").read_text().count("automatic recovery in progress")
        assert recoveries == stage.size, f"Postgres recovered {recoveries} times"
    return f"{recoveries} crash recoveries; {games.summary}"


def service_down_across_a_deadline(stage):
    """The only server down while a turn's time runs out"""
    with fresh_database(stage.postgres) as database, stage.servers(1, database) as [server]:
        table = Table(stage, server, turn_timer={"seconds": MIN_TIMER_SECONDS, "then": "skip"})
        deadline = _deadline(_turn(table, server))
        server.kill()
        before = query(database, "SELECT max(seq) FROM entries")
        time.sleep(max(0, deadline - time.time()) + MIN_TIMER_SECONDS)
        server.start()
        restarted, skipped, *_ = eventually(lambda: (x := table.log(server)[before:])[1:] and x)

    assert restarted["event"] == {"type": "TimerRestarted", "reason": "outage"}, restarted
    assert skipped["event"]["type"] == "TurnSkipped"
    waited = datetime.fromisoformat(skipped["at"]) - datetime.fromisoformat(restarted["at"])
    assert waited.total_seconds() >= MIN_TIMER_SECONDS
    return "the turn had its whole time again"


def writes_refused_across_a_deadline(stage):
    """The database read-only until just after a turn's deadline"""
    with fresh_database(stage.postgres) as database, stage.servers(1, database) as [server]:
        name = urlsplit(database).path[1:]

        def set_read_only(value):
            query(
                stage.postgres, f"ALTER DATABASE {name} SET default_transaction_read_only = {value}"
            )
            server.proxy.refuse()  # The setting applies to new connections.
            server.proxy.mend()

        table = Table(stage, server, turn_timer={"seconds": MIN_TIMER_SECONDS, "then": "skip"})
        set_read_only("on")
        before, deadline = len(table.log(server)), _deadline(_turn(table, server))
        time.sleep(max(0, deadline - time.time()) + 1)
        set_read_only("off")
        first, *_ = eventually(lambda: table.log(server)[before:])

    assert first["event"] == {"type": "TimerRestarted", "reason": "outage"}, first
    return "the turn had its whole time again"


def killed_server_leaves_presence(stage):
    """kill -9 of a server whose streams count as present"""
    victim, survivor = stage.pair
    table = Table(stage, survivor)
    everyone, the_rest = {"players": ["p1", "p2"], "screens": 2}, {"players": ["p1"], "screens": 1}
    url = table.url(survivor, "/stream?presence=true&as=p1")
    with stage.http.stream("GET", url) as stream, open_stream(table, victim, "as=p2"):
        frames = read_frames(stream.iter_lines())

        def seconds_until_shown(who):
            started = time.monotonic()
            for frame in frames:  # Pings keep this loop going while nothing changes.
                waited = time.monotonic() - started
                assert waited < 60, f"the stream didn't show {who} within a minute"
                if frame.event == "presence" and frame.data == who:
                    return waited
            raise AssertionError("the stream ended")

        seconds_until_shown(everyone)
        victim.kill()
        try:
            waited = seconds_until_shown(the_rest)
        finally:
            victim.start()
        # The survivor's stream is by now older than the rows that were dropped, and still counts.
        for server in stage.pair:
            assert ok(table.answer(server, "GET", "/presence")) == the_rest
    return f"its stream left in {waited:.0f} s, and the survivor's stayed"


@contextmanager
def _timed_games(stage, servers):
    """Let the timers run through the block, then hold every turn against the logs."""
    with ExitStack() as stack:
        games = _TimedGames(stage, servers, stack)
        with games.playing():
            yield games
        games.check()


class _TimedGames:
    """Rooms where the clock rolls and a phone races it, and others that are left to the clock."""

    def __init__(self, stage, servers, stack):
        self._stage, self._servers = stage, servers
        self._actions = {}
        for then in ["skip", "away", "roll", "roll", "roll"] * stage.size:
            timer = {"seconds": MIN_TIMER_SECONDS, "then": then}
            table = Table(stage, stage.random.choice(servers), players=_PLAYERS, turn_timer=timer)
            self._actions[table] = then
        self.tables = list(self._actions)
        self._raced = [table for table, then in self._actions.items() if then == "roll"]
        self._watchers = {x: [stack.enter_context(Watcher(x, *servers))] for x in self._raced}
        # By turn id: the entropy of the phone's throw, or None if the throw was refused as late.
        self._throws = {table: {} for table in self.tables}
        self._stopping = threading.Event()
        self._slowest_recovery = 0
        self.summary = None

    @contextmanager
    def playing(self):
        with ThreadPoolExecutor(len(self._raced)) as threads:
            phones = [threads.submit(self._keep_racing, table) for table in self._raced]
            try:
                yield
            finally:
                self._stopping.set()
        for phone in phones:
            phone.result()

    def wait_for_overdue_turns(self, server):
        """Call this as an outage ends. It returns once no room's deadline is before that."""
        ended = time.time()
        for table in self.tables:
            eventually(lambda table=table: _deadline(_turn(table, server)) > ended)
        self._slowest_recovery = max(self._slowest_recovery, time.time() - ended)

    def check(self):
        server, timeouts = self._servers[-1], 0
        for table in self.tables:
            table.command(server, "PATCH", "", {"turn_timer": None}, token=table.host_token)
        for table in self.tables:
            # Nobody is sent a reply for the clock's entries. The auditor refuses an early one.
            table.acknowledged += [x for x in table.log(server) if x["actor"] == "clock"]
            log = table.check(server, self._watchers.get(table, ()))
            timeouts += _require_each_turn_once(log, self._actions[table], self._throws[table])
        throws = [entropy for some in self._throws.values() for entropy in some.values()]
        assert throws, "no throw raced a deadline"
        self.summary = (
            f"{timeouts} timeouts, {sum(map(bool, throws))} of {len(throws)} racing throws won; "
            f"overdue turns all taken or restarted within {self._slowest_recovery:.1f} s"
        )

    def _keep_racing(self, table):
        while True:
            turn = _turn(table, random.choice(self._servers))
            moment = _deadline(turn) + self._stage.random.uniform(-0.05, 0.1)
            if self._stopping.wait(max(0, moment - time.time())):
                return
            entropy = new_key()
            body = {"turn": turn["id"], "entropy": entropy}
            response = insist(
                lambda body=body: table.send(
                    random.choice(self._servers), "POST", "/rolls", body, key=body["entropy"]
                )
            )
            if response.is_success:
                table.note(response)
            else:
                assert refusal(response) == "stale_turn", response.text
            self._throws[table][turn["id"]] = entropy if response.is_success else None


def _require_each_turn_once(log, action, throws):
    """Return how many turns the clock took."""
    opening, *turns, _ = (list(x) for _, x in groupby(log, key=lambda entry: entry["through"]))
    # After an outage, the clock gives a turn its time afresh before it acts.
    turns = [entries for entries in turns if entries[0]["event"]["type"] != "TimerRestarted"]
    turn, unmatched = opening[-1], dict(throws)
    for number, entries in enumerate(turns):
        event, actor = entries[0]["event"], entries[0]["actor"]
        assert event["type"] == _EVENT_OF[action], entries[0]
        assert event["player"] == f"p{number % len(_PLAYERS) + 1}", f"out of turn: {entries[0]}"
        if entropy := unmatched.pop(turn["seq"], None):
            assert event["proof"]["entropy"] == entropy, f"not the throw that won: {entries[0]}"
        else:
            assert actor == "clock", f"no throw won this turn: {entries[0]}"
        turn = entries[-1]
    assert not unmatched, f"throws were answered for turns that nobody took: {unmatched}"
    return sum(entries[0]["actor"] == "clock" for entries in turns)


def _turn(table, server):
    return ok(table.answer(server, "GET"))["turn"]


def _deadline(turn):
    assert turn["deadline"], "the timer is asleep"
    return datetime.fromisoformat(turn["deadline"]).timestamp()

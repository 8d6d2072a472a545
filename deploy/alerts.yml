groups:
  - name: bobing
    rules:
      - alert: BobingDown
        expr: up{job="bobing"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Bobing does not answer.
          description: "Read its log: journalctl -u bobing."

      - alert: BobingNotReady
        expr: bobing_ready == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Rolls can't be committed.
          description: The database is unreachable, read-only or out of disk. The log names the cause.

      - alert: BobingErrors
        expr: >-
          sum by (instance) (rate(bobing_requests_total{status=~"5.."}[5m]))
          / sum by (instance) (rate(bobing_requests_total[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: More than 5% of requests fail.
          description: Search the log for "request failed" and "log unreadable".

      - alert: BobingSlowRolls
        expr: >-
          histogram_quantile(0.99, sum by (instance, le) (
            rate(bobing_request_seconds_bucket{route="/v1/rooms/{code}/rolls"}[5m]))) > 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: One roll in a hundred takes over a second.
          description: If bobing_append_seconds is high too, it is the database. Otherwise add workers.

      - alert: BobingOverdueWork
        expr: bobing_overdue_work > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Turn timers or banquets' stops are late.
          description: Search the log for "job failed".

      - alert: BobingStreamsTurnedAway
        expr: increase(bobing_dropped_streams_total{reason="full"}[5m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Screens are being turned away.
          description: Add workers, or raise BOBING_MAX_STREAMS.

      - alert: BobingOutOfFiles
        expr: process_open_fds{job="bobing"} / process_max_fds > 0.8
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: A worker is running out of sockets.
          description: Raise LimitNOFILE, or add workers.

      - alert: BobingManyOpenings
        expr: increase(bobing_rooms_total[10m]) > 500
        labels: {severity: warning}
        annotations:
          summary: Over 500 rooms were opened in ten minutes.
          description: Count the log's lines by "opener", and consider BOBING_OPENING_KEYS.

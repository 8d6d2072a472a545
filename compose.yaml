# `docker compose up --build` serves http://127.0.0.1:8000, and keeps the games in a volume.
# Settings come from the environment or from a .env file beside this one.
# In .env, single-quote a value that has a $, or Compose cuts it: POSTGRES_PASSWORD='pa$word'
name: bobing

services:
  bobing:
    build: .
    environment:
      BOBING_DATABASE_URL: postgresql://bobing@postgres/bobing
      # Outside the URL, so that any character may be used.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:-bobing}
      BOBING_BASE_PATH:
      BOBING_CACHE_ENTRIES:
      BOBING_CLIENT_TIMEOUT:
      BOBING_CORS_ORIGINS:
      BOBING_EXPIRY_INTERVAL:
      BOBING_HEARTBEAT_INTERVAL:
      BOBING_IDLE_AFTER:
      BOBING_LOG_LEVEL:
      BOBING_MAX_STREAMS:
      BOBING_OPENING_KEYS:
      BOBING_RATE_LIMITS:
      BOBING_ROOM_TTL:
      BOBING_SIGNING_KEY:
      BOBING_TRUSTED_PROXIES:
      OTEL_EXPORTER_OTLP_ENDPOINT:
    ports:
      # PUBLISH=0.0.0.0:8000 lets other machines in.
      - ${PUBLISH:-127.0.0.1:8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536 # Every subscriber holds a socket.

  # No published port: only the service can reach it.
  postgres:
    image: postgres:17
    # Failed statements and their details would put room codes and names in the log.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: bobing
      POSTGRES_PASSWORD: *password
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the temporary server of the first start answers on the Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bobing]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  games:

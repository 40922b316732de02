services:
  app:
    build:
      context: .
      dockerfile: backend/Dockerfile
    environment:
      GIN_RUMMY_DATABASE_URL: postgresql://gin_rummy@database/gin_rummy
      # Not in the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:-gin_rummy}
      GIN_RUMMY_WORKERS: ${GIN_RUMMY_WORKERS:-2}
      GIN_RUMMY_RATE_LIMITS: ${GIN_RUMMY_RATE_LIMITS:-on}
      GIN_RUMMY_QUOTA_MB: ${GIN_RUMMY_QUOTA_MB:-}
      GIN_RUMMY_PUSH: ${GIN_RUMMY_PUSH:-on}
      GIN_RUMMY_TRUSTED_PROXIES: ${GIN_RUMMY_TRUSTED_PROXIES:-}
    ports:
      - "${GIN_RUMMY_PUBLISH:-8000}:8000"
    depends_on:
      database:
        condition: service_healthy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    restart: unless-stopped

  # It publishes no port: only the app can reach it.
  database:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: gin_rummy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-gin_rummy}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first-run setup doesn't listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gin_rummy]
      interval: 2s
      retries: 30
    restart: unless-stopped

  backups:
    image: postgres:17-alpine
    command: [sh, -c, "while true; do sh /postgres-backup.sh; sleep 600; done"]
    init: true
    working_dir: /backups
    environment:
      PGHOST: database
      PGUSER: gin_rummy
      PGPASSWORD: ${POSTGRES_PASSWORD:-gin_rummy}
    volumes:
      - ./backend/postgres-backup.sh:/postgres-backup.sh:ro
      - backups:/backups
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

volumes:
  database:
  backups:

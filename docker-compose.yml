# Needs POSTGRES_PASSWORD and EMEND_SECRET, in the environment or in .env. See docs/deployment.md.
name: emend

x-emend: &emend
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-environment: &environment
  DATABASE_URL: postgresql://emend@postgres/emend
  # Apart from the address, where some characters would need escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it to a random string, as docs/deployment.md shows}
  REDIS_URL: redis://redis
  EMEND_SECRET: ${EMEND_SECRET:?set it to 32 or more random characters, as docs/deployment.md shows}
  EMEND_URL: ${EMEND_URL:-http://127.0.0.1:${PORT:-3000}}
  EMEND_SMTP_URL:
  EMEND_MAIL_FROM:
  EMEND_LEASE_SECONDS: ${EMEND_LEASE_SECONDS:-30}
  EMEND_LOG_LEVEL: ${EMEND_LOG_LEVEL:-warn}

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: emend
      POSTGRES_PASSWORD: *password
      POSTGRES_INITDB_ARGS: --locale-provider=builtin --builtin-locale=C.UTF-8
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the temporary server of the first start answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=emend]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *emend
    command: [emend, migrate]
    restart: "no"
    environment: *environment
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *emend
    environment:
      <<: *environment
      EMEND_METRICS_TOKEN:
      EMEND_OIDC_ISSUER:
      EMEND_OIDC_CLIENT_ID:
      EMEND_OIDC_CLIENT_SECRET:
      EMEND_OIDC_NAME:
      EMEND_OIDC_SCOPES:
      EMEND_OIDC_GROUPS_CLAIM:
      EMEND_PASSWORDS:
    ports:
      - ${EMEND_HOST:-127.0.0.1}:${PORT:-3000}:3000
    healthcheck:
      # Covers the worker too, which has no port of its own.
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/health').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 15s
      start_period: 1m

  worker:
    <<: *emend
    command: [emend, worker]
    stop_grace_period: 20s
    environment:
      <<: *environment
      EMEND_THREADS:
      EMEND_THREAD_MEMORY_MB:

volumes:
  postgres:
  redis:

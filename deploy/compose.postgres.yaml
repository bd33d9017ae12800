# PostgreSQL and two processes, in place of compose.yaml. docs/scaling.md has what .env needs.
name: wordladder

x-settings: &settings
  WORDLADDER_DATABASE_URL: postgresql://wordladder@postgres/wordladder
  PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD=a-long-random-one in .env}
  WORDLADDER_SHARD_COUNT: "2"
  # With compose.web.yaml and its domain, every process serves the web board.
  WORDLADDER_WEB_HOST: 0.0.0.0
  WORDLADDER_WEB_PORT: ${WORDLADDER_DOMAIN:+8000}
  WORDLADDER_PUBLIC_URL: ${WORDLADDER_DOMAIN:-}

x-process: &process
  build: ..
  env_file: ../.env
  restart: unless-stopped
  # With --hold, a bad token, setting or database leaves the container idle and unhealthy.
  command: ["run", "--hold"]
  depends_on:
    postgres:
      condition: service_healthy
  networks:
    default:
      aliases: [bot]
  read_only: true
  tmpfs:
    - /tmp
  logging:
    driver: local

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: wordladder
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "wordladder"]
      interval: 2s
      retries: 30
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql/data
    logging:
      driver: local
  bot:
    <<: *process
    environment:
      <<: *settings
      WORDLADDER_SHARDS: "0"
    # This is compose.yaml's volume, from which `copy-database` reads.
    volumes:
      - data:/data
  bot-1:
    <<: *process
    environment:
      <<: *settings
      WORDLADDER_SHARDS: "1"
  standby:
    <<: *process
    profiles: [standby]
    environment:
      <<: *settings
      WORDLADDER_SHARDS: "0"
  standby-1:
    <<: *process
    profiles: [standby]
    environment:
      <<: *settings
      WORDLADDER_SHARDS: "1"

volumes:
  data:
  postgres:

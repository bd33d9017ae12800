# From the project's folder: docker compose -f deploy/compose.yaml up -d --build
name: wordladder
services:
  bot:
    build: ..
    env_file: ../.env
    restart: unless-stopped
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    logging:
      driver: local
volumes:
  data:

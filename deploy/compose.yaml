# The bot alone, on SQLite. docs/hosting.md says how to start it.
name: wordladder
services:
  bot:
    build: ..
    env_file: ../.env
    restart: unless-stopped
    # Docker cannot tell exit statuses apart. With --hold, a bad token, setting or database leaves
    # the container idle and unhealthy, instead of restarting it for ever.
    command: ["run", "--hold"]
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    logging:
      driver: local
volumes:
  data:

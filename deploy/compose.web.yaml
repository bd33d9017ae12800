# Adds the web board, behind Caddy, which gets and renews its certificate. docs/hosting.md has
# the lines that .env needs for it.
services:
  bot:
    environment:
      WORDLADDER_WEB_HOST: 0.0.0.0
      WORDLADDER_WEB_PORT: "8000"
      WORDLADDER_PUBLIC_URL: https://${WORDLADDER_DOMAIN:?Put WORDLADDER_DOMAIN=your.domain in .env}
  caddy:
    image: caddy:2
    command: ["caddy", "reverse-proxy", "--from", "${WORDLADDER_DOMAIN}", "--to", "bot:8000"]
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    networks:
      default:
        # This lets `doctor` reach Caddy from the bot's container, whatever the router allows.
        aliases: ["${WORDLADDER_DOMAIN}"]
    volumes:
      - certificates:/data
    logging:
      driver: local
volumes:
  certificates:

services:
  direperil:
    build: .
    init: true
    restart: unless-stopped
    # Docker Desktop would allow one second, and the bot takes up to ten to finish what is under way.
    stop_grace_period: 15s
    # DATABASE_PATH is not taken from .env, so that the database always stays on the volume.
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      ALLOWED_SERVERS: ${ALLOWED_SERVERS:-}
    volumes:
      - data:/data
    logging:
      driver: local

volumes:
  data:

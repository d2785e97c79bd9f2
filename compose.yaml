services:
  direperil:
    build: .
    init: true
    restart: unless-stopped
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

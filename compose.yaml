services:
  direperil:
    build: .
    init: true
    restart: unless-stopped
    # Only the token is taken from .env, so that the database always stays on the volume.
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
    volumes:
      - data:/data
    logging:
      driver: local

volumes:
  data:

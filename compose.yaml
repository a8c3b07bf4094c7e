# Put DISCORD_TOKEN=... in .env, then run `docker compose up -d --build`. See docs/running.md.
name: lmer

services:
  bot:
    build: .
    env_file: .env
    environment:
      LMER_DATA_DIR: /data
    volumes:
      - data:/data
    # The bot rations its own logins, so restarts cannot reach Discord's limit.
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    ulimits:
      core: 0 # A core dump would hold members' text.
    logging:
      driver: local # It rotates the logs.

volumes:
  data:
    name: lmer-data # as in release 0.1.0

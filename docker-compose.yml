# Redis, one desktop that holds the tasks (`main`), and any number of others that share its pool:
#   docker compose up --build --scale desktop=3
# The three secrets have no defaults. Put them in .env: see docs/install.md.
name: reprise

x-environment: &environment
  REPRISE_TOKEN: ${REPRISE_TOKEN:?set REPRISE_TOKEN}
  REPRISE_REDIS_URL: redis://:${REDIS_PASSWORD:?set REDIS_PASSWORD}@redis:6379
  REPRISE_POOLS: docker
  VNC_PASSWORD: ${VNC_PASSWORD:?set VNC_PASSWORD}
  ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}

x-desktop: &desktop
  build: .
  init: true
  restart: unless-stopped
  shm_size: 1gb
  depends_on: [redis]

services:
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: ["redis-server", "--save", "", "--requirepass", "${REDIS_PASSWORD:?set REDIS_PASSWORD}"]

  main:
    <<: *desktop
    environment:
      <<: *environment
      REPRISE_DESKTOP: main
    ports: ["127.0.0.1:7377:7377", "127.0.0.1:5900:5900"]
    volumes: ["main:/home/node"]

  desktop:
    <<: *desktop
    environment: *environment
    # Docker picks the ports: docker compose port --index 2 desktop 5900
    ports: ["127.0.0.1::7377", "127.0.0.1::5900"]

volumes:
  main:

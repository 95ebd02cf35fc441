# Two nodes, PostgreSQL and a round-robin proxy on port 8080, or by HTTPS if .env has SIEMBRA_DOMAIN. See docs/postgres.md.
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" >> .env
#   docker compose -f compose.cluster.yaml up -d
name: siembra-cluster

x-node: &node
  build: .
  # Those with no value are passed on only if they are set, in the shell or in .env.
  environment:
    SIEMBRA_DATABASE: postgres://siembra:${POSTGRES_PASSWORD:?set it in .env, in letters and digits}@postgres/siembra?sslmode=disable
    # The nodes publish no port, so only this file's network reaches them.
    SIEMBRA_TRUSTED_PROXY: &subnet ${SIEMBRA_SUBNET:-172.29.77.0/24}
    SIEMBRA_CONTACT:
    SIEMBRA_PUBLIC_URL:
    SIEMBRA_CREATE_PASSWORD:
    SIEMBRA_KEEP_DAYS:
    SIEMBRA_LOG_FORMAT:
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  read_only: true
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: siembra
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, in letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, siembra]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

  proxy:
    image: caddy:2-alpine
    extends:
      file: deploy/ports.yaml
      service: ports${SIEMBRA_DOMAIN:+-https}
    environment:
      SIEMBRA_SITE: ${SIEMBRA_DOMAIN:-:8080}
    volumes:
      - ./deploy/Caddyfile-cluster:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - node1
      - node2
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: *subnet

volumes:
  postgres:
  certificates:

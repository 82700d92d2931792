# Two servers, two workers and beat, with PostgreSQL, Redis and Caddy. See docs/operating.md.
name: zhaniao

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates, as the default does not

x-zhaniao: &zhaniao
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  environment:
    SITE_URL: ${SITE_URL:?Put SITE_URL in .env}
    EMAIL_URL: ${EMAIL_URL:-}
    DATABASE_URL: postgres://zhaniao:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/zhaniao
    REDIS_URL: redis://redis/0
    # The servers publish no port, so on this network only Caddy speaks for visitors.
    ZHANIAO_PROXIES: &subnet 172.29.71.0/24
    ZHANIAO_LOG_FORMAT: json
    ZHANIAO_METRICS: 0.0.0.0:9100
  volumes:
    - data:/data # holds the secret key that they share
  networks: [site]

x-server: &server
  <<: *zhaniao
  command: [serve]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/readyz')"]
    interval: 10s
    start_period: 2m

x-background: &background
  <<: *zhaniao
  depends_on:
    server1: {condition: service_healthy} # by then the database is migrated

services:
  server1: *server
  server2: *server

  worker:
    <<: *background
    command: [worker]
    deploy: {replicas: 2}

  beat:
    <<: *background
    command: [beat]

  caddy:
    <<: *service
    image: caddy:2
    environment:
      SITE_URL: ${SITE_URL}
      ZHANIAO_SERVERS: server1:8000 server2:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [site, visitors]

  postgres:
    <<: *service
    image: postgres:15
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: zhaniao
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=zhaniao]
      interval: 2s
      start_period: 1m
    volumes:
      - database:/var/lib/postgresql/data
    networks: [site]

  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""] # it holds nothing that must last
    networks: [site]

networks:
  site:
    ipam:
      config:
        - subnet: *subnet
  # Without IPv6 here, Docker would pass on every IPv6 visitor under its own address.
  visitors:
    enable_ipv6: true

volumes:
  certificates:
  data:
  database:

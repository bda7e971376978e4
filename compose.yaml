# The production stack. docs/deployment.md says what to put in .env.
name: factcheck

x-desk: &desk
  build: .
  init: true
  restart: unless-stopped
  environment:
    FACTCHECK_URL: ${FACTCHECK_URL:-http://localhost:8000}
    FACTCHECK_SECRET_KEY: ${FACTCHECK_SECRET_KEY:?set it in .env}
    FACTCHECK_DATABASE_URL: postgres://desk:${POSTGRES_PASSWORD:?set it in .env}@postgres/desk
    FACTCHECK_BROKER_URL: redis://redis:6379/0
    FACTCHECK_PROVIDERS: ${FACTCHECK_PROVIDERS-library,wikipedia,searxng}
    FACTCHECK_SEARXNG_URL: http://searxng:8080
    FACTCHECK_LANGUAGES: ${FACTCHECK_LANGUAGES:-en}
    FACTCHECK_TIME_ZONE: ${FACTCHECK_TIME_ZONE:-UTC}
    FACTCHECK_LOG_LEVEL: info
  volumes: ["data:/data", "encoders:/cache"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *desk
    command: gunicorn factcheck.wsgi --bind 0.0.0.0:8000 --workers 2 --threads 8
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *desk
    command: factcheck worker

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: desk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username desk
      interval: 5s
      retries: 20

  redis: # it only wakes the workers, so it needs no volume
    image: redis:7
    restart: unless-stopped

  searxng:
    image: searxng/searxng
    restart: unless-stopped
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?set it in .env}
    configs: [{ source: searxng, target: /etc/searxng/settings.yml }]

configs:
  searxng:
    content: |
      use_default_settings: true
      server: {limiter: false}
      search: {formats: [html, json]}

volumes:
  data:
  encoders:
  postgres:

# Not tested: no container engine was at hand. Put POSTGRES_PASSWORD, letters and digits only, in .env beside this file.
services:
  muster:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    ports: ["127.0.0.1:3000:3000"]
    environment:
      DATABASE_URL: postgres://muster:${POSTGRES_PASSWORD:?Set it in .env}@postgres/muster
      PUBLIC_URL: ${PUBLIC_URL:-http://localhost:3000}
      MUSTER_TRUSTED_PROXIES: ${MUSTER_TRUSTED_PROXIES:-}
    depends_on:
      postgres: { condition: service_healthy }
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: muster
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "muster"]
      interval: 2s
      retries: 30

volumes:
  postgres:

# Redis, three nodes and HAProxy. Only HAProxy's port is published.
#
# To end TLS at HAProxy:
# 1. Put the certificate and its key in one PEM file that HAProxy's user can read, and add it to
#    the `volumes` of `haproxy` as /usr/local/etc/haproxy/site.pem.
# 2. Change its `ports` to "443:8443".
# 3. In deploy/haproxy.cfg, add `bind :8443 ssl crt /usr/local/etc/haproxy/site.pem` under the
#    `bind` line, which the health check still needs.
# 4. Start it with TILERACE_PUBLIC_URL=https://race.example.org.

x-node: &node
  build: .
  environment:
    TILERACE_REDIS: redis://redis:6379
    # The ranges that Docker draws its networks from. Only HAProxy can reach a node.
    TILERACE_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    TILERACE_BACKUP_DIR: /home/tilerace/backups
    TILERACE_PUBLIC_URL:
    TILERACE_ADMIN_KEY:
    TILERACE_REPLAY_DAYS:
    TILERACE_LIMIT:
    TILERACE_HOSTING_KEY:
    TILERACE_NAME_FILTER:
  volumes:
    - backups:/home/tilerace
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped

services:
  redis:
    image: redis:7.4-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis-data:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  node-1: *node
  node-2: *node
  node-3: *node

  haproxy:
    image: haproxy:3.0-alpine
    environment:
      LISTEN: ":8000"
      NODE_1: node-1:8000
      NODE_2: node-2:8000
      NODE_3: node-3:8000
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - "${TILERACE_PORT:-8000}:8000"
    ulimits:
      nofile: 65536
    healthcheck:
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8000/healthz"]
      interval: 5s
    depends_on:
      node-1:
        condition: service_healthy
    restart: unless-stopped

volumes:
  backups:
  redis-data:

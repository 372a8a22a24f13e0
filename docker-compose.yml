# Neo4j and the sitegraph server. See docs/guides/neo4j.md.
# The profile "workers" adds NATS and two workers. See docs/reference/crawling.md.
name: sitegraph

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    # The image's NEO4J_AUTH can't hold a password with a slash, so this sets the password and then starts the image as usual.
    # A leading @ is doubled, since neo4j-admin would take it for a file of arguments.
    command:
      - bash
      - -c
      - neo4j-admin dbms set-initial-password -- "$${INITIAL_PASSWORD/#@/@@}" && exec /startup/docker-entrypoint.sh neo4j
    environment:
      # The image would take a variable that starts with NEO4J_ for a setting.
      INITIAL_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to a password of at least 8 characters}
      LANG: C.UTF-8
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_dbms_usage__report_enabled: "false"
    ports:
      - 127.0.0.1:7474:7474 # Neo4j Browser
      - 127.0.0.1:7687:7687 # Bolt
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD-SHELL, 'NEO4J_PASSWORD="$$INITIAL_PASSWORD" cypher-shell -u neo4j "RETURN 1"']
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 2m

  sitegraph:
    build: .
    command: [serve, --addr, "0.0.0.0:8080", --metrics-addr, "0.0.0.0:9090", --log-format, json]
    stop_grace_period: 1m # running crawls are stored, and go on after the next start
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      SITEGRAPH_DB: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
      SITEGRAPH_ACCOUNTS: /data/sitegraph-accounts.db
      # These make the first account, and are ignored once there is one.
      SITEGRAPH_ADMIN_NAME: ${SITEGRAPH_ADMIN_NAME:-admin}
      SITEGRAPH_ADMIN_PASSWORD: ${SITEGRAPH_ADMIN_PASSWORD:?set SITEGRAPH_ADMIN_PASSWORD to a password of at least 10 characters}
      # Optional; see docs/guides/server.md.
      SITEGRAPH_PUBLIC_URL: ${SITEGRAPH_PUBLIC_URL:-}
      SITEGRAPH_OIDC_ISSUER: ${SITEGRAPH_OIDC_ISSUER:-}
      SITEGRAPH_OIDC_CLIENT_ID: ${SITEGRAPH_OIDC_CLIENT_ID:-}
      SITEGRAPH_OIDC_CLIENT_SECRET: ${SITEGRAPH_OIDC_CLIENT_SECRET:-}
      SITEGRAPH_OIDC_DOMAINS: ${SITEGRAPH_OIDC_DOMAINS:-}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - sitegraph:/data # accounts and projects
    healthcheck:
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/readyz"]
      interval: 10s
      timeout: 5s
      start_period: 10s

  nats:
    profiles: [workers]
    image: nats:2.10-alpine
    command: [--jetstream, --store_dir, /data]
    restart: unless-stopped
    networks: [default, workers]
    volumes:
      - nats:/data

  worker:
    profiles: [workers]
    build: { context: ., target: worker }
    command: [--nats, "nats://nats:4222", --metrics-addr, "0.0.0.0:9090", --log-format, json]
    restart: unless-stopped
    depends_on: [nats]
    deploy: { replicas: 2 }
    init: true # reaps Chromium's processes
    cap_drop: [ALL]
    networks: [workers] # so that a page's scripts run away from the database
    healthcheck:
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/readyz"]
      interval: 10s
      timeout: 5s
      start_period: 10s

networks:
  workers:

volumes:
  nats:
  neo4j:
  sitegraph:

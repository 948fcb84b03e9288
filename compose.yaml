# UNBUILT: this file has not yet been run through Docker.
#
#   export NEO4J_PASSWORD=$(openssl rand -hex 16) WINEGRAPH_ADMIN_KEY=$(openssl rand -hex 16)   # keep both
#   docker compose up --detach
#   docker compose run --rm -T winegraph import - <reviews.csv

services:
  winegraph:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      WINEGRAPH_NEO4J_URI: bolt://neo4j:7687
      WINEGRAPH_NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password for Neo4j}
      WINEGRAPH_ADMIN_KEY: ${WINEGRAPH_ADMIN_KEY:?choose an admin key}
      # Every request needs a key. To open reading, set both of these:
      # WINEGRAPH_PUBLIC: read
      # WINEGRAPH_ALLOWED_HOSTS: localhost
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - winegraph:/data

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password for Neo4j}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    healthcheck:
      test: [CMD, wget, --quiet, --spider, http://localhost:7474]
      interval: 5s
      retries: 60
    volumes:
      - neo4j:/data

volumes:
  winegraph:
  neo4j:

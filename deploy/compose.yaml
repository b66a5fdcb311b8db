# Pokersite behind an HTTPS proxy on the same machine. See docs/reference/deploying.md.

name: pokersite

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      POKERSITE_PUBLIC_URL: ${POKERSITE_PUBLIC_URL:?put the address that visitors use in deploy/.env}
      # The proxy's requests arrive from the network below.
      POKERSITE_TRUSTED_PROXY: &network 172.29.52.0/29
    ports:
      # Only on loopback: a visitor who got past the proxy could pass for it.
      - 127.0.0.1:8000:8000
    volumes:
      - data:/var/lib/pokersite
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      core: 0 # a core dump would hold every deck and the secret key
      nofile: 65536

networks:
  default:
    ipam:
      config:
        - subnet: *network

volumes:
  data:

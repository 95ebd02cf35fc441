# The ports that the Compose files publish. They take the second set if SIEMBRA_DOMAIN is set.
services:
  ports:
    # An IPv6 visitor arrives from Docker's gateway, as a proxy on the host does. So where a proxy is trusted, only
    # IPv4 is published.
    ports:
      - "${SIEMBRA_PORT:-${SIEMBRA_TRUSTED_PROXY:+0.0.0.0:}8080}:8080"
  ports-https:
    ports:
      - "80:80"
      - "443:443"
    # Not every engine lets an ordinary user bind those.
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0

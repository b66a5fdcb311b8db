# Built from the project's folder. See docs/reference/deploying.md.

ARG BASE=python:3.11-slim-bookworm

FROM $BASE AS build
RUN python3 -m venv /opt/pokersite
COPY . /source
RUN /opt/pokersite/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[cluster]"

FROM $BASE
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin pokersite \
    && install -d -o pokersite -g pokersite -m 700 /var/lib/pokersite
COPY --from=build /opt/pokersite /opt/pokersite
ENV PATH=/opt/pokersite/bin:$PATH POKERSITE_DATA_DIR=/var/lib/pokersite
USER 10001:10001
WORKDIR /var/lib/pokersite
VOLUME /var/lib/pokersite
EXPOSE 8000

# Docker may pass on the host's http_proxy, which cannot reach this container's loopback.
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["env", "no_proxy=*", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["pokersite", "serve", "--host", "0.0.0.0", "--port", "8000"]

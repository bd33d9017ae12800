FROM node:22-bookworm-slim AS sdk
WORKDIR /sdk
COPY package.json .npmrc ./
COPY scripts/bundle-sdk.js scripts/
RUN npm install --omit=dev && npm run sdk

FROM python:3.12-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY wordlists wordlists
COPY bot bot
COPY --from=sdk /sdk/bot/ bot/
RUN python -m venv /opt/wordladder \
    && /opt/wordladder/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.12-slim-bookworm
RUN useradd --uid 10001 --no-create-home wordladder \
    && install --directory --owner wordladder /data
COPY --from=build /opt/wordladder /opt/wordladder
ENV PATH="/opt/wordladder/bin:$PATH" \
    PYTHONUNBUFFERED=1 \
    WORDLADDER_DATA_DIR=/data \
    WORDLADDER_HEALTH_PORT=8080
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['WORDLADDER_HEALTH_PORT'])); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["wordladder"]
CMD ["run"]

FROM python:3.12-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY wordlists wordlists
COPY bot bot
RUN python -m venv /opt/wordladder \
    && /opt/wordladder/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.12-slim-bookworm
RUN useradd --uid 10001 --no-create-home wordladder \
    && install --directory --owner wordladder /data
COPY --from=build /opt/wordladder /opt/wordladder
ENV PATH="/opt/wordladder/bin:$PATH" \
    PYTHONUNBUFFERED=1 \
    WORDLADDER_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["wordladder"]
CMD ["run"]

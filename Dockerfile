FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system --uid 10001 --home-dir /data wildring \
    && install -d -o wildring -m 700 /data

USER wildring
WORKDIR /data
VOLUME /data
ENV WILDRING_DATABASE_URL=sqlite+aiosqlite:////data/wildring.db WILDRING_METRICS_PORT=9464 PYTHONUNBUFFERED=1
HEALTHCHECK --interval=30s --timeout=15s --start-period=2m CMD ["wildring", "health"]
ENTRYPOINT ["wildring"]
CMD ["run"]

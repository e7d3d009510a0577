FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system --uid 10001 --home-dir /data wildring \
    && install -d -o wildring -m 700 /data

USER wildring
WORKDIR /data
VOLUME /data
ENV WILDRING_DATABASE_URL=sqlite+aiosqlite:////data/wildring.db PYTHONUNBUFFERED=1
ENTRYPOINT ["wildring"]
CMD ["run"]

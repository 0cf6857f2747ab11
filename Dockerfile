FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && rm -r /src \
    && useradd --system --create-home --home-dir /data mancala

USER mancala
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=3m CMD ["mancala", "status"]
ENTRYPOINT ["mancala"]
CMD ["run"]

FROM python:3.13-slim

RUN useradd --system --create-home --home-dir /data mancala \
    && install -d -o mancala /var/cache/mancala

# The dependencies come first, so that a change to the code does not install them again.
COPY pyproject.toml constraints.txt /src/
RUN cd /src \
    && python3 -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
        print(*project["dependencies"], sep="\n")' > requirements.txt \
    && pip install --no-cache-dir -c constraints.txt -r requirements.txt

COPY . /src
RUN pip install --no-cache-dir --no-deps /src && rm -r /src

USER mancala
WORKDIR /data
# The cache is outside the volume, which would hide what a newer image has compiled.
ENV MANCALA_CACHE=/var/cache/mancala
RUN mancala prepare

VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=3m CMD ["mancala", "status"]
ENTRYPOINT ["mancala"]
CMD ["run"]

# Any image with Python 3.11 or later, and its venv module, will do.
ARG BASE=python:3.13-slim-bookworm

FROM ${BASE} AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY core core
COPY migrations migrations
RUN python3 -m venv /opt/direperil \
    && /opt/direperil/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM ${BASE}
RUN useradd --uid 10001 --create-home direperil \
    && install --directory --owner direperil --group direperil /data
COPY --from=build /opt/direperil /opt/direperil
ENV PATH="/opt/direperil/bin:${PATH}" \
    DATABASE_PATH=/data/direperil.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["direperil", "health"]
ENTRYPOINT ["direperil"]
CMD ["run"]

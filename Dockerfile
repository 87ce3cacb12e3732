# Any Debian image with Python 3.11 or later will do.
ARG BASE=docker.io/library/python:3.13-slim

FROM $BASE AS build
RUN apt-get update && apt-get install -y --no-install-recommends nodejs npm
COPY . /source
RUN python -m venv /opt/tilerace \
    && /opt/tilerace/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM $BASE
RUN useradd --create-home --uid 10001 tilerace
COPY --from=build /opt/tilerace /opt/tilerace
ENV PATH=/opt/tilerace/bin:$PATH TILERACE_HOST=0.0.0.0
USER tilerace
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=3s --start-period=10s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["tilerace", "serve"]

ARG PYTHON_IMAGE=python:3.13-slim

FROM ${PYTHON_IMAGE} AS build
ENV UV_PROJECT_ENVIRONMENT=/opt/bobing \
    UV_COMPILE_BYTECODE=1 \
    UV_NO_CACHE=1 \
    UV_PYTHON_DOWNLOADS=never
WORKDIR /src
COPY scripts/get_uv.py scripts/
RUN python scripts/get_uv.py /opt/uv

# Dependencies get a layer of their own, which a change to the code doesn't rebuild.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --no-dev --extra otel --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --frozen --no-dev --extra otel --no-editable

# The image has no Postgres: give it BOBING_DATABASE_URL.
FROM ${PYTHON_IMAGE}
RUN useradd --uid 10001 --create-home --shell /usr/sbin/nologin bobing
COPY --from=build /opt/bobing /opt/bobing
ENV PATH=/opt/bobing/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    container=oci
# By number, so that Kubernetes can tell that it isn't root.
USER 10001
EXPOSE 8000
# The probe reads PORT as `bobing serve` does, so change the port with that and not with --port.
# http.client, since urllib would send the probe to any HTTP_PROXY.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; port = os.getenv('PORT', '').strip(' \\'\"') or 8000; c = h.HTTPConnection('127.0.0.1', int(port), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["bobing"]
CMD ["serve", "--host", "0.0.0.0"]

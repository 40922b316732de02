FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml README.md ./
COPY tools tools
COPY backend/gin_rummy backend/gin_rummy
COPY frontend frontend
# Installing builds the page, with a Node.js that pip fetches and the final image leaves behind.
RUN python -m venv /opt/gin-rummy \
    && /opt/gin-rummy/bin/pip install --no-cache-dir --constraint tools/constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home player
COPY --from=build /opt/gin-rummy /opt/gin-rummy
ENV PATH=/opt/gin-rummy/bin:$PATH GIN_RUMMY_HOST=0.0.0.0 GIN_RUMMY_PORT=8000
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; from gin_rummy.settings import Settings; web = http.client.HTTPConnection('127.0.0.1', Settings.read(os.environ).port); web.request('GET', '/healthz'); raise SystemExit(web.getresponse().status != 200)"]
CMD ["gin-rummy", "serve"]

FROM python:3.11-slim AS build
COPY . /src
RUN python -m venv /opt/lmer && /opt/lmer/bin/pip install --no-cache-dir /src

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home lmer && install -d -o lmer -g lmer -m 700 /data
COPY --from=build /opt/lmer /opt/lmer
ENV PATH=/opt/lmer/bin:$PATH LMER_DATA_DIR=/data
USER 10001
VOLUME /data
# LMER_METRICS_PORT=0 turns the check off.
HEALTHCHECK --start-period=1m CMD ["python", "-c", "import http.client, os; \
port = int(os.environ.get('LMER_METRICS_PORT') or 9477) or exit(0); \
bot = http.client.HTTPConnection('127.0.0.1', port, timeout=10); \
bot.request('GET', '/health'); exit(bot.getresponse().status != 200)"]
CMD ["lmer-bot", "run"]

FROM python:3.11-slim AS build
COPY . /src
RUN python -m venv /opt/lmer && /opt/lmer/bin/pip install --no-cache-dir /src

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home lmer && install -d -o lmer -g lmer -m 700 /data
COPY --from=build /opt/lmer /opt/lmer
ENV PATH=/opt/lmer/bin:$PATH LMER_DATA_DIR=/data
USER 10001
VOLUME /data
CMD ["lmer-bot", "run"]

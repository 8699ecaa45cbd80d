# From the root of the project: docker build -f docs/deploy/Dockerfile -t paizhuo .
FROM python:3.11-slim AS build
WORKDIR /source
# By name, so that .env and any database stay out of the image.
COPY pyproject.toml README.md ./
COPY bot bot
COPY engine engine
COPY storage storage
RUN python -m venv /opt/paizhuo && /opt/paizhuo/bin/pip install --no-cache-dir ".[postgres,metrics]"

FROM python:3.11-slim
COPY --from=build /opt/paizhuo /opt/paizhuo
COPY docs/deploy/back-off.sh /opt/paizhuo/bin/
RUN useradd --system --home-dir /data paizhuo && install -d -o paizhuo -m 700 /data
ENV PATH=/opt/paizhuo/bin:$PATH HOME=/data
USER paizhuo
WORKDIR /data
VOLUME /data
CMD ["sh", "/opt/paizhuo/bin/back-off.sh", "paizhuo"]

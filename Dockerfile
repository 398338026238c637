FROM python:3.11-slim

# The vendor CLIs need "nodejs npm bubblewrap"; see docs/clis.md.
ARG PACKAGES=""
RUN apt-get update \
    && apt-get install -y --no-install-recommends git $PACKAGES \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.txt "/src[postgres]" \
    && rm -rf /src \
    && useradd --create-home jkz \
    && install -d -o jkz /data

USER jkz
ENV JKZ_HOME=/data JKZ_HOST=0.0.0.0
EXPOSE 8000
ENTRYPOINT ["jkz"]
CMD ["web"]

# From the top of the checkout: docker build -f deploy/Dockerfile -t inarow .

FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/inarow \
    && /opt/inarow/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home inarow && install -d -o inarow -g inarow /data
COPY --from=build /opt/inarow /opt/inarow
# Kernels are compiled for the processor that runs them, so on the first start and not here.
ENV PATH=/opt/inarow/bin:$PATH INAROW_DATA_DIR=/data NUMBA_CACHE_DIR=/data/cache
USER inarow
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["inarow"]
CMD ["serve", "--host", "0.0.0.0"]

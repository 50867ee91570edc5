# From the root of a clone:
#   docker build -f docs/examples/Dockerfile -t heartbreaker .
#   docker run -p 8000:8000 -v heartbreaker:/data -e HEARTBREAKER_URL=http://YOUR-HOST:8000 heartbreaker

FROM python:3.13-slim
RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir -c /source/requirements.lock /source \
    && useradd --system heartbreaker \
    && install -d -o heartbreaker -m 700 /data
USER heartbreaker
ENV HEARTBREAKER_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["heartbreaker"]
CMD ["serve", "--host", "0.0.0.0"]

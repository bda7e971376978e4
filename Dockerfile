FROM python:3.11-slim

ENV FACTCHECK_HOME=/data XDG_CACHE_HOME=/cache PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1

COPY requirements.txt /tmp/
RUN pip install --requirement /tmp/requirements.txt
RUN --mount=target=/source pip install --no-deps /source

RUN useradd --create-home desk && install --directory --owner=desk --mode=700 /data /cache
USER desk
WORKDIR /home/desk
VOLUME /data /cache
EXPOSE 8000

CMD ["factcheck", "serve", "--host", "0.0.0.0"]

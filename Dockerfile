FROM python:3.11-slim

ENV FACTCHECK_HOME=/data XDG_CACHE_HOME=/cache PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1

# Tesseract's language models, for reading images. Its code comes with a Python package.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr-eng tesseract-ocr-spa \
        tesseract-ocr-ell tesseract-ocr-ara tesseract-ocr-urd \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /tmp/
RUN pip install --requirement /tmp/requirements.txt
RUN --mount=target=/source pip install --no-deps /source

RUN useradd --create-home desk && install --directory --owner=desk --mode=700 /data /cache
USER desk
WORKDIR /home/desk
VOLUME /data /cache
EXPOSE 8000

CMD ["factcheck", "serve", "--host", "0.0.0.0"]

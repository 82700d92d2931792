# Built from the root of the checkout: docker build --file deploy/Dockerfile .
FROM python:3.13-slim

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
COPY requirements.txt /source/
RUN pip install --no-deps --requirement /source/requirements.txt
COPY . /source/
RUN pip install --no-deps /source \
    && useradd --system --uid 900 zhaniao \
    && install --directory --owner zhaniao --mode 700 /data

USER zhaniao
ENV ZHANIAO_DATA_DIR=/data ZHANIAO_HOST=0.0.0.0 MALLOC_ARENA_MAX=2 PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["zhaniao"]
CMD ["serve"]

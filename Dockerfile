# Not tested: no container engine was at hand. The same steps outside a container are (e2e/packages).
# Not Alpine, since the file lock has no build for musl.
FROM node:26-slim AS package
WORKDIR /source
COPY . .
RUN npm pack --silent && mv muster-*.tgz /muster.tgz

FROM node:26-slim
WORKDIR /opt/muster
RUN --mount=from=package,source=/muster.tgz,target=/muster.tgz \
  npm install --ignore-scripts --no-audit /muster.tgz && npm cache clean --force && install -d -o node -m 700 /data
ENV PATH=/opt/muster/node_modules/.bin:$PATH HOST=0.0.0.0 MUSTER_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:3000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["muster"]

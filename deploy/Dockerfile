# From the root of the repository: docker build -f deploy/Dockerfile -t neurand:0.1.0 .

FROM node:24-bookworm-slim AS build
WORKDIR /opt/neurand
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build
# The queue's packages become required, so that pruning keeps them, at their locked versions.
RUN npm pkg delete devDependencies peerDependenciesMeta.bullmq peerDependenciesMeta.ioredis \
 && npm prune --ignore-scripts --no-audit --no-fund \
 && find node_modules dist -type f \( -name '*.map' -o -name '*.ts' \) -delete \
 && rm -r package-lock.json tsconfig.json scripts sdk src

FROM node:24-bookworm-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends tini \
 && rm -rf /var/lib/apt/lists/* \
 && ln -s /opt/neurand/dist/src/cli/main.js /usr/local/bin/neurand \
 && install -d -o 1000 -g 1000 /var/lib/neurand
COPY --from=build /opt/neurand /opt/neurand

# On this address the server will not start without a token and TLS.
ENV NODE_ENV=production NEURAND_HOST=0.0.0.0 NEURAND_DATA_DIR=/var/lib/neurand
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /var/lib/neurand
VOLUME /var/lib/neurand
EXPOSE 8080 50051
# Process 1 ignores the signals that it does not handle, and inherits orphans. tini passes on the first and reaps the second.
ENTRYPOINT ["tini", "--", "neurand"]
CMD ["serve"]

# One image for the web app (the default command), the worker and the migrations. See docker-compose.yml.
FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.npm npm pack && mv emend-*.tgz /emend.tgz

FROM node:24-slim
WORKDIR /app
# What is optional is mainly the Postgres from npm, and Compose runs its own.
RUN --mount=type=cache,target=/root/.npm --mount=from=build,source=/emend.tgz,target=/tmp/emend.tgz \
    npm install --omit=optional /tmp/emend.tgz
ENV PATH=/app/node_modules/.bin:$PATH NODE_ENV=production NEXT_TELEMETRY_DISABLED=1 HOSTNAME=0.0.0.0 PORT=3000 KEEP_ALIVE_TIMEOUT=125000
USER node
EXPOSE 3000
CMD ["node", "node_modules/emend/apps/web/.next/standalone/apps/web/server.js"]

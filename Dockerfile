FROM node:20-bookworm AS build
WORKDIR /src
COPY . .
RUN npm ci && npm pack && npm install --global --allow-scripts=better-sqlite3 --prefix /opt/reprise ./reprise-*.tgz

FROM node:20-bookworm-slim
# The apps that the tasks use.
ARG APPS="mousepad thunar xfce4-terminal firefox-esr"
COPY scripts/packages.txt /tmp/
RUN apt-get update \
  && apt-get install -y --no-install-recommends tigervnc-standalone-server tigervnc-tools $APPS \
    $(sed -n '/^\[run\]/,/^$/{/^[[#]/d;s/=[^ ]*//g;p}' /tmp/packages.txt) \
  && rm -rf /var/lib/apt/lists/* /tmp/packages.txt \
  && install -d -m 1777 /tmp/.X11-unix
COPY --from=build /opt/reprise /opt/reprise
COPY docker/entry.sh /usr/local/bin/reprise-entry
COPY docker/chromium-sandbox.sh /etc/chromium.d/reprise-sandbox
ENV PATH=/opt/reprise/bin:$PATH LANG=C.UTF-8 SHELL=/bin/bash REPRISE_HOST=0.0.0.0
USER node
WORKDIR /home/node
EXPOSE 7377 5900
HEALTHCHECK --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:7377/health').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["reprise-entry"]

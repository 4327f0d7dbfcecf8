#!/bin/sh
# The image's one process: a daemon on a virtual desktop that VNC viewers can open with a password.
set -eu
: "${REPRISE_TOKEN:?set it to a long random value, such as the output of: openssl rand -hex 32}"
: "${VNC_PASSWORD:?set it to the password for VNC viewers, which use its first 8 characters}"

mkdir -p "$HOME/.vnc"
export REPRISE_VNC_PASSWORD_FILE="$HOME/.vnc/passwd"
(umask 077 && printf '%s\n' "$VNC_PASSWORD" | tigervncpasswd -f >"$REPRISE_VNC_PASSWORD_FILE")
unset VNC_PASSWORD

exec reprise serve --virtual --vnc --screen "${SCREEN:-1920x1080}" "$@"

# Debian's launcher of Chromium reads this from /etc/chromium.d. Chromium's sandbox needs user namespaces, which
# Docker forbids by default, and Chromium then refuses to start. Where they are allowed, the sandbox stays on.
if ! unshare --user true 2>/dev/null; then
  export CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox"
fi

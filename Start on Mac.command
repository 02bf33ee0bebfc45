#!/bin/sh
# Double-click this file to start Table Marshal.
cd "$(dirname "$0")" || exit

# macOS's own python3 is too old, and may come before a newer one on PATH.
for python in /Library/Frameworks/Python.framework/Versions/Current/bin/python3 \
    /opt/homebrew/bin/python3 /usr/local/bin/python3 python3; do
    if "$python" scripts/environment.py 2>/dev/null; then
        echo "Keep this window open while you play. To stop, press Ctrl-C."
        exec "$python" scripts/start.py "$@"
    fi
done
echo "Table Marshal needs Python 3.11 or newer."
echo "Install it from https://www.python.org/downloads/ and start again."
exit 1

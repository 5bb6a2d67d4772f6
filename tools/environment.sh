# Sourced by ./play and ./check: makes .venv beside them, and refreshes it when pyproject.toml changes.
# $root is the checkout; $1 names what is installed ("play" or "check"); $2 is pip's extras.
ensure_environment() {
    bin="$root/.venv/bin"
    stamp="$root/.venv/installed-$1"
    wanted="$root $(cksum < "$root/pyproject.toml")"
    if [ -x "$bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Setting up $root/.venv (once)..." >&2
    if [ ! -x "$bin/pip" ]; then
        for python in python3 python3.14 python3.13 python3.12 python3.11 python ""; do
            "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
        done
        if [ -z "$python" ]; then
            echo "Hexfront needs Python 3.11 or later, and found none on the PATH." >&2
            exit 1
        fi
        "$python" -m venv "$root/.venv" >&2
    fi
    "$bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root$2" >&2
    echo "$wanted" > "$stamp"
}

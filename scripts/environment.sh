# shellcheck shell=bash
# Sourced by the other scripts: moves to the checkout and keeps .venv in step with it.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

bin=.venv/bin
case "$OSTYPE" in msys* | cygwin*) bin=.venv/Scripts ;; esac

fail() {
  echo "$1" >&2
  exit 1
}

new_enough() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

make_venv() {
  local python
  for python in ${PYTHON:+"$PYTHON"} python3 python python3.14 python3.13 python3.12 python3.11; do
    if new_enough "$python"; then
      "$python" -m venv --clear .venv >/dev/null ||
        fail "Could not make .venv: check that $PWD is writable and, on Debian or Ubuntu, install python3-venv."
      return
    fi
  done
  fail "Wildring needs Python 3.11 or newer (found: $(python3 --version 2>/dev/null || echo none)). Install it, or set PYTHON to its path."
}

# install play|dev. A dev install serves both, so taking turns between the scripts reinstalls nothing.
install() {
  local wanted target=.
  wanted="$PWD $(cat pyproject.toml constraints.txt | cksum)"
  if new_enough "$bin/python" && grep -qxF -e "$1 $wanted" -e "dev $wanted" .venv/installed 2>/dev/null; then
    return
  fi
  # A moved checkout needs a new .venv, whose programs hold absolute paths.
  if ! new_enough "$bin/python" || ! grep -qF " $PWD " .venv/installed 2>/dev/null; then
    make_venv
  fi
  if [ "$1" = dev ]; then target='.[dev]'; fi
  echo "Installing into .venv, which takes a minute the first time..." >&2
  "$bin/python" -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable "$target" >&2 ||
    fail "Could not install the dependencies: pip's message above says why."
  echo "$1 $wanted" >.venv/installed
}

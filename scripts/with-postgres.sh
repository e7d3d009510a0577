#!/usr/bin/env bash
# Runs a command in the checkout, with WILDRING_TEST_POSTGRES_URL naming a throw-away PostgreSQL cluster.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

[ $# -gt 0 ] || fail "Usage: scripts/with-postgres.sh COMMAND [ARGUMENT...]"
initdb=$(command -v initdb || printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
[ -x "$initdb" ] || fail "PostgreSQL's server is not installed: on Debian or Ubuntu, install postgresql."

folder=$(mktemp -d /tmp/wildring-postgres.XXXXXX)
password=$(python3 -c 'import secrets; print(secrets.token_hex())')
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')

# PostgreSQL refuses to run as root.
postgres_tool() {
  local command=("$(dirname "$initdb")/$1" "${@:2}" --pgdata "$folder/data")
  if [ "$(id -u)" = 0 ]; then command=(runuser -u nobody -- "${command[@]}"); fi
  (cd "$folder" && "${command[@]}" >/dev/null)
}

trap 'postgres_tool pg_ctl stop --mode immediate 2>/dev/null || true; rm -rf "$folder"' EXIT
echo "$password" >"$folder/password"
if [ "$(id -u)" = 0 ]; then chown -R nobody "$folder"; fi
PATH=$PATH:/usr/sbin:/sbin
# Each test connects anew, and SCRAM is slow on purpose.
postgres_tool initdb --username wildring --pwfile password --auth md5 --encoding UTF8 --no-locale --no-sync
postgres_tool pg_ctl start --wait --log "$folder/log" \
  --options "-h 127.0.0.1 -p $port -k $folder -c fsync=off -c max_connections=500" ||
  fail "PostgreSQL did not start: $(tail -n 3 "$folder/log")"

WILDRING_TEST_POSTGRES_URL="postgresql://wildring:$password@127.0.0.1:$port/postgres" "$@"

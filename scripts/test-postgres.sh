#!/usr/bin/env bash
# Runs the tests whose SQL can differ there on a throw-away PostgreSQL cluster. Arguments replace that choice.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

[ $# -gt 0 ] || set -- -m "postgres or both_databases"
exec scripts/with-postgres.sh scripts/test -q "$@"

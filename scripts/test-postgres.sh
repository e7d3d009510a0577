#!/usr/bin/env bash
# Runs the tests that reach the database on a throw-away PostgreSQL cluster. Arguments replace that choice of tests.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

[ $# -gt 0 ] || set -- tests/postgres tests/engine/storage tests/engine/game tests/cogs tests/compatibility
exec scripts/with-postgres.sh scripts/test -q "$@"

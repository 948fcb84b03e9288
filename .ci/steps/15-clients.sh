#!/usr/bin/env bash
set -euo pipefail
npm --prefix internal/testkit/clients ci --no-audit --no-fund --ignore-scripts --loglevel error
venv=.cache/python-clients
[ -x $venv/bin/pip ] || python3 -m venv $venv
$venv/bin/pip install --quiet --disable-pip-version-check --no-compile -r internal/testkit/clients/python/requirements.txt

#!/usr/bin/env bash
# ruff and mypy --strict on all Python. Each folder is checked alone, since scripts share names.
set -euo pipefail
venv=${XDG_CACHE_HOME:-$HOME/.cache}/winegraph/python-lint
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check -r .ci/python/requirements.txt

files=$(git ls-files --cached --others --exclude-standard '*.py')
[ -n "$files" ] || exit 0
xargs "$venv/bin/ruff" check --config .ci/python/ruff.toml --cache-dir .cache/ruff <<<"$files"
xargs "$venv/bin/ruff" format --check --config .ci/python/ruff.toml --cache-dir .cache/ruff <<<"$files"
xargs -n 1 dirname <<<"$files" | sort -u | while read -r folder; do
  "$venv/bin/mypy" --config-file .ci/python/mypy.ini "$folder"/*.py
done

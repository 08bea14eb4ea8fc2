#!/usr/bin/env bash
# Usage: tests/installed.sh PYTHON CONSTRAINTS
# Installs the package as a user would, and runs the tests where its source can't be imported.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$1" -m venv "$scratch/env"
mkdir "$scratch/source" "$scratch/run"
cp -r rules data bot cogs pyproject.toml README.md "$scratch/source"
"$scratch/env/bin/python" -m pip install --quiet --disable-pip-version-check -c "$2" \
  "$scratch/source[test]"
cp -r tests docs pyproject.toml config.example.yaml ./*.md "$scratch/run"

cd "$scratch/run"
"$scratch/env/bin/python" --version
"$scratch/env/bin/python" -m pytest -q -n auto -m "not needs_source"

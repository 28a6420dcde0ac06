#!/usr/bin/env bash
# Ruff and mypy on the source; then pytest and a notebook on the wheel, installed outside the checkout beside no Node.
# Arguments go to pytest. TIMERTRAP_CONDA names the environment of tools, which micromamba makes if it is not there.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(python=3.12 deno ruff mypy pytest numpy pandas polars pyarrow jupyterlab pip)
tools=${TIMERTRAP_CONDA:-$HOME/.cache/timertrap/conda-$(echo "${packages[*]}" | cksum | cut -d' ' -f1)}
[ -x "$tools/bin/deno" ] || micromamba create -qy -p "$tools" --override-channels -c conda-forge "${packages[@]}"

(cd python && "$tools/bin/ruff" check && "$tools/bin/ruff" format --check && "$tools/bin/mypy")

wheel=$(npm run -s wheel | tail -n 1)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$tools/bin/python" -m venv --system-site-packages --without-pip "$work"
"$work/bin/python" -m pip install -q --no-deps --no-index --root-user-action ignore "$wheel"

export NODE WHEEL_PATH=$work/bin:$tools/bin
NODE=$(command -v node)
PATH=$WHEEL_PATH python -m pytest -q -p no:cacheprovider python "$@"
npx tsx e2e/notebook.ts

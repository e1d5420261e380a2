#!/usr/bin/env bash
# Makes an environment for the notebooks, with the Python package and the broadside program in it.
# Usage: bash notebooks/setup.sh [FOLDER [EXTRA-PACKAGE...]]
# It needs Go, and micromamba, mamba or conda. Run it again to rebuild the program.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
prefix=${1:-$root/.venv}
[[ $prefix == /* ]] || prefix=$PWD/$prefix

fail() {
	echo "$*" >&2
	exit 1
}

command -v go >/dev/null || fail "this needs Go: https://go.dev/dl"
conda=$(command -v micromamba || command -v mamba || command -v conda) ||
	fail "this needs micromamba, mamba or conda: https://conda-forge.org/download"

if [[ ! -d $prefix/conda-meta ]]; then
	[[ -z $(ls -A "$prefix" 2>/dev/null) ]] || fail "$prefix holds something else: name another folder"
	"$conda" env create -q -y -p "$prefix" -f "$root/notebooks/environment.yml"
fi
[[ $# -le 1 ]] || "$conda" install -q -y -p "$prefix" --override-channels -c conda-forge "${@:2}"
go build -C "$root" -o "$prefix/bin/broadside" ./cmd/broadside
"$prefix/bin/python" -m pip install -q --no-index --no-build-isolation --root-user-action=ignore -e "$root/python"
printf 'Open the notebooks with:\n  %q lab %q\n' "$prefix/bin/jupyter" "$root/notebooks"

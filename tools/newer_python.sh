#!/bin/sh
# Prints the path of a Python that the newest Django runs on. If the machine has none, it is
# installed under the given folder.
set -eu
folder=$1
uv=.venv/bin/uv

if $uv python find --no-project --system --no-python-downloads '>=3.12' 2>/dev/null; then
    exit
elif command -v micromamba >/dev/null; then
    [ -x "$folder/bin/python" ] ||
        micromamba create --quiet --yes --prefix "$PWD/$folder" --channel conda-forge python=3.13 >&2
    echo "$folder/bin/python"
else
    export UV_PYTHON_INSTALL_DIR="$folder"
    $uv python install --no-bin 3.13 >&2
    $uv python find --no-project --system --managed-python 3.13
fi

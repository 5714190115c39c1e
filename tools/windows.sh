#!/bin/sh
# Runs the demo and the tests on Windows Python under Wine. Arguments go to pytest.
# It needs Debian's wine, wine64 and binutils, and micromamba.
set -eu
cd "$(dirname "$0")/.."
project=$PWD work=${SHADOWS_WINDOWS:-$PWD/.venv/windows}
mkdir -p "$work" && cd "$work"
export WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEPATH="Z:$work/python/Library/bin"
export WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b' LC_ALL=C.UTF-8

if [ ! -d prefix ]; then
    micromamba create -q -y -p "$work/python" --platform win-64 -c conda-forge python=3.12
    # Wine 8 has no bcryptprimitives.dll, of which pydantic-core uses one function.
    cat >forward.def <<END
LIBRARY bcryptprimitives.dll
EXPORTS
ProcessPrng = advapi32.SystemFunction036
END
    echo ret | as -o empty.o
    objcopy -O pe-x86-64 empty.o empty.obj
    ld -m i386pep --shared -e 0 -o python/bcryptprimitives.dll empty.obj forward.def
    rm python/DLLs/_wmi.pyd # Wine 8 aborts in it, and Python does without
    # It lacks CopyFile2 too, which the tests' copying would call.
    echo 'import _winapi; del _winapi.CopyFile2' >python/Lib/site-packages/wine.pth
    wineboot --init
    wine winecfg -v win10
fi

"$project/.venv/bin/python" -m build --wheel --outdir . "$project" >/dev/null
"$project/.venv/bin/pip" install --quiet --upgrade --target python/Lib/site-packages \
    --platform win_amd64 --python-version 3.12 --only-binary=:all: \
    ./*.whl colorama httpx hypothesis openpyxl pytest pytest-xdist
rm ./*.whl

# Through pipes, as Wine cannot hand a Linux terminal or file to Python.
windows() {
    { : | wine "$work/python/python.exe" "$@" 2>&1 && touch "$work/passed"; } | cat
    rm "$work/passed" 2>/dev/null
}

rm -rf shadows-demo
windows -m cli demo
cd "$project"
windows -m pytest -n 2 --dist worksteal -p no:cacheprovider "$@"

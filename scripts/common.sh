# shellcheck shell=bash
# Shared by the scripts: installs what is missing, and builds. Everything here prints to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/build/venv

build_packages=(g++ cmake ninja-build libhwy-dev libcli11-dev nlohmann-json3-dev
  pkg-config libpng-dev libtiff-dev libyaml-cpp-dev libpugixml-dev libtomlplusplus-dev zlib1g-dev libzstd-dev
  libdeflate-dev libfast-float-dev libutfcpp-dev libstb-dev fonts-dejavu-core)
# shellcheck disable=SC2034
test_packages=(ccache default-jdk-headless git libgtest-dev librapidcheck-dev libbenchmark-dev python3-dev python3-venv)

# So that ccache sees the same sources in every build folder and every copy of the checkout.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

# in_turn NAME COMMAND...: scripts may run side by side, but installers may not.
in_turn() {
  mkdir -p "$root/build"
  { ! command -v flock >/dev/null || flock 9; "${@:2}" 9>&-; } 9>"$root/build/$1.lock"
}

# side_by_side FUNCTION COMMAND...: runs both, prints the function's output last, and fails if either does.
side_by_side() {
  local log job status=0
  log=$(mktemp)
  "$1" >"$log" 2>&1 &
  job=$!
  "${@:2}" || status=$?
  wait "$job" || status=$?
  cat "$log"
  rm "$log"
  return "$status"
}

# quietly COMMAND...: prints the end of its output only if it fails.
quietly() {
  local log
  log=$(mktemp)
  "$@" >"$log" 2>&1 </dev/null || { tail -n 60 "$log" >&2 && rm "$log" && return 1; }
  rm "$log"
}

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

update_apt() { in_turn apt as_root apt-get update -qq >&2 </dev/null; }

# need PACKAGE...: installs those of these Debian packages that are missing.
need() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt, so nothing is installed for you. Debian's names for what is needed: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  update_apt
  in_turn apt as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# need_conda NAME PACKAGE...: installs conda-forge's packages into build/tools/NAME, for what Debian lacks.
need_conda() {
  local prefix=$root/build/tools/$1
  [[ ! -d $prefix ]] || return 0
  command -v micromamba >/dev/null || { echo "This needs micromamba on the path, to install from conda-forge: ${*:2}" >&2 && return 1; }
  echo "Installing with micromamba, into build/tools: ${*:2}" >&2
  in_turn conda quietly micromamba create -y -p "$prefix" -c conda-forge "${@:2}" || { rm -rf "$prefix" && return 1; }
}

# python_at VERSION: prints the path of a Python of that version, from the path or else from conda-forge.
python_at() {
  "python$1" -c 'import ensurepip, sys; print(sys.executable)' 2>/dev/null && return
  need_conda "python$1" "python=$1" && echo "$root/build/tools/python$1/bin/python"
}

# need_python NAME: installs scripts/requirements/NAME.txt into the checkout's own virtual environment.
need_python() { in_turn pip install_requirements "$1"; }

install_requirements() {
  local wanted=$root/scripts/requirements/$1.txt
  cmp -s "$wanted" "$venv/$1.txt" && return
  echo "Installing with pip, into build/venv: $(grep -v '^#' "$wanted" | xargs)" >&2
  [[ -x $venv/bin/python ]] || python3 -m venv "$venv"
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$wanted" >&2
  cp "$wanted" "$venv/$1.txt"
}

# build PRESET DIRECTORY [TARGET...]
build() {
  local preset=$1 directory=$root/$2
  shift 2
  need "${build_packages[@]}"
  # ccache joins only a new folder: in one that is built already, it would change every command and so rebuild all.
  local launcher=()
  if [[ ! -f $directory/CMakeCache.txt ]] && command -v ccache >/dev/null; then
    launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  fi
  if [[ ! -f $directory/$preset.configured || ! -f $directory/build.ninja ]]; then
    cmake -S "$root" --preset "$preset" "${launcher[@]}" >&2 </dev/null
    touch "$directory/$preset.configured"
  fi
  ninja -C "$directory" -j "$(nproc)" "$@" </dev/null | { grep --line-buffered -v '^ninja: \(Entering\|no work\)\|Re-checking globbed' >&2 || true; }
}

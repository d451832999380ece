# shellcheck shell=bash
# Sourced by the run scripts. Everything here prints to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

# Installs those of the given Debian packages that are missing. Other systems are left to CMake.
need_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${Status}' "$package" 2>/dev/null) == *" installed" ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing missing Debian packages: ${missing[*]}" >&2
  quietly "${as_root[@]}" apt-get update
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}"
}

# Puts em++ on the PATH. If it is missing, micromamba installs it from conda-forge into build/.
need_emscripten() {
  local prefix=$root/build/emscripten
  command -v em++ >/dev/null && return
  if [[ ! -x $prefix/bin/em++ ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "A live page needs Emscripten: put em++ on the PATH, or micromamba, which then installs it." >&2
      return 1
    fi
    echo "Installing Emscripten in build/emscripten" >&2
    quietly micromamba create -y -p "$prefix" -c conda-forge emscripten=4.0.9
  fi
  PATH=$PATH:$prefix/bin
}

# Shows a command's output only if it fails, and leaves standard input for the caller.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  echo "$output" >&2
  return 1
}

# build PRESET TARGET
build() {
  if [[ ! -e $root/build/$1/$2 ]]; then
    echo "Building $2 in build/$1" >&2
    quietly cmake -S "$root" --preset "$1"
  fi
  quietly cmake --build "$root/build/$1" -j "$jobs" --target "$2"
}

# on_ranks COUNT COMMAND...: on this machine alone, with however few cores, and also as root.
on_ranks() {
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 timeout 600 mpirun --oversubscribe --bind-to none \
    --mca btl self,vader --mca btl_vader_single_copy_mechanism none -n "$@"
}

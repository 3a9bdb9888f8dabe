# shellcheck shell=bash
# Each need_* function makes one tool available, and returns at once when it already is.

EMSCRIPTEN_VERSION=4.0.9
BINARYEN_VERSION=121 # conda-forge's Emscripten brings 117, which cannot link optimised builds.
TOOLS=${FLOPCOST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/flopcost}

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

die() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

# install_packages "DEBIAN PACKAGES" "HOMEBREW PACKAGES"
install_packages() {
  local debian brew root=()
  read -ra debian <<<"$1"
  read -ra brew <<<"$2"
  if have apt-get; then
    if [[ $EUID != 0 ]]; then
      { have sudo && { [[ -t 0 ]] || sudo -n true 2>/dev/null; }; } ||
        die "please run: sudo apt-get install ${debian[*]}"
      root=(sudo)
    fi
    say "Installing ${debian[*]}"
    [[ -n ${apt_updated:-} ]] || "${root[@]}" apt-get update -qq >&2 || say "Using the package lists as they are"
    apt_updated=1
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${debian[@]}" >&2
  elif have brew; then
    say "Installing ${brew[*]}"
    brew install "${brew[@]}" >&2
  else
    die "please install your system's equivalent of these Debian packages: ${debian[*]}"
  fi
}

# need PROGRAM [DEBIAN PACKAGES] [HOMEBREW PACKAGES]
need() { have "$1" || install_packages "${2:-$1}" "${3:-${2:-$1}}"; }

have_header() { [[ -e /usr/include/$1 || -e /usr/local/include/$1 || -e /opt/homebrew/include/$1 ]]; }

need_node() {
  need npm "nodejs npm" node
  local version
  version=$(node --version)
  version=${version#v}
  ((${version%%.*} >= 20)) || die "Node.js 20 or later is needed; this is $version"
  [[ node_modules/.installed -nt package-lock.json ]] && return
  say "Installing npm packages"
  # The flags overrule what an outer "npm install --global" or "npm pack --dry-run" passes down to a prepare script.
  npm install --ignore-scripts --no-audit --no-fund --no-save --include=dev --global=false --dry-run=false \
    --prefix "$PWD" >&2
  touch node_modules/.installed
}

typescript() {
  need_node
  node --import tsx "$@"
}

need_cmake() {
  need cmake
  need ninja ninja-build ninja
  have_header nlohmann/json.hpp || install_packages nlohmann-json3-dev nlohmann-json
  # Lets ccache, if present, share results between checkouts and work with the tests' precompiled header.
  export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
}

need_googletest() {
  need ccache
  have_header gmock/gmock.h || install_packages "libgtest-dev libgmock-dev" googletest
}

find_conda() { command -v micromamba || command -v mamba || command -v conda; }

# conda_install FOLDER PACKAGE. A folder without its last-written record is a broken install, and is made again.
conda_install() {
  compgen -G "$TOOLS/$1/conda-meta/${2%%=*}-*.json" >/dev/null && return
  say "Installing $2 from conda-forge into $TOOLS/$1"
  rm -rf "${TOOLS:?}/$1"
  "$(find_conda)" create --yes --prefix "$TOOLS/$1" --override-channels --channel conda-forge "$2" >&2
}

suitable_emcc() {
  have emcc && have emcmake && [[ $(emcc -dumpversion 2>/dev/null) =~ ^([4-9]\.|3\.1\.(5[89]|[6-9][0-9])) ]]
}

# Changes PATH, and conda's prefix brings its own Node and Python: call this in a subshell.
need_emscripten() {
  suitable_emcc && return
  local prefix=emscripten-$EMSCRIPTEN_VERSION binaryen=binaryen-$BINARYEN_VERSION
  if [[ -d $TOOLS/$prefix ]] || find_conda >/dev/null; then
    conda_install "$prefix" "emscripten=$EMSCRIPTEN_VERSION"
    conda_install "$binaryen" "binaryen=$BINARYEN_VERSION"
    export PATH=$TOOLS/$prefix/bin:$PATH CONDA_PREFIX=$TOOLS/$prefix EM_BINARYEN_ROOT=$TOOLS/$binaryen
  else
    need_emsdk
  fi
}

need_emsdk() {
  local emsdk=$TOOLS/emsdk-$EMSCRIPTEN_VERSION
  if [[ ! -f $emsdk/.emscripten ]]; then
    say "No micromamba, mamba or conda: installing the official emsdk into $emsdk"
    need git
    need python3
    [[ -d $emsdk ]] ||
      git clone --depth 1 --branch "$EMSCRIPTEN_VERSION" https://github.com/emscripten-core/emsdk.git "$emsdk"
    "$emsdk/emsdk" install "$EMSCRIPTEN_VERSION" >&2
    "$emsdk/emsdk" activate "$EMSCRIPTEN_VERSION" >&2
  fi
  export PATH=$emsdk/upstream/emscripten:$PATH EM_CONFIG=$emsdk/.emscripten
}

need_actionlint() {
  have actionlint && return
  if [[ -d $TOOLS/actionlint ]] || find_conda >/dev/null; then
    conda_install actionlint actionlint
    PATH=$PATH:$TOOLS/actionlint/bin
  elif have brew; then
    brew install actionlint
  else
    die "please install actionlint, or micromamba so that it can be fetched from conda-forge"
  fi
}

# The browser tests and the benchmark read CHROMIUM and FIREFOX.
need_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v google-chrome || command -v chromium-browser || true)}
  if [[ -z $CHROMIUM ]]; then
    need chromium "chromium fonts-liberation" chromium
    CHROMIUM=$(command -v chromium)
  fi
  export CHROMIUM
}

need_webkit() {
  [[ $(uname) == Linux ]] || return 0
  need WebKitWebDriver webkit2gtk-driver
  need xvfb-run "xvfb xauth"
}

need_firefox() {
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}
  if [[ -z $FIREFOX ]]; then
    install_packages firefox-esr firefox
    FIREFOX=$(command -v firefox-esr || command -v firefox)
  fi
  export FIREFOX
}

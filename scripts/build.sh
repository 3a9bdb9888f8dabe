# shellcheck shell=bash
# The builds. Each CMake configuration has a folder under build/.

# configure NAME [CMAKE ARGUMENT...]
configure() {
  local folder=build/$1 launcher=()
  [[ $1 == wasm ]] && launcher=(emcmake)
  shift
  [[ -f $folder/build.ninja && $(cat "$folder/arguments" 2>/dev/null) == "$*" ]] && return
  say "Configuring $folder"
  ${launcher[@]+"${launcher[@]}"} cmake -S . -B "$folder" -G Ninja --log-level=WARNING "$@" >&2
  echo "$*" >"$folder/arguments"
}

# compile NAME [TARGET...]. One job for each core: Ninja's default of two more only slows a small machine down.
compile() { ninja -C "build/$1" -j "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" -k 0 "${@:2}" >&2; }

# compile_wasm TARGET. The tests join the configuration when first wanted, so that building needs no GoogleTest.
compile_wasm() (
  need_cmake
  need_emscripten
  [[ -d build/wasm ]] || say "Emscripten's first link on a machine also builds its C++ library: about three minutes"
  local tests=OFF
  if [[ $1 == flopcost_tests || -d build/wasm/googletest ]]; then tests=ON; fi
  configure wasm -DCMAKE_BUILD_TYPE=Release -DFLOPCOST_TESTS=$tests
  compile wasm "$1"
)

# The page and the package read build/engine/, which a failed compilation leaves as it was.
build_wasm() {
  compile_wasm flopcost_wasm
  mkdir -p build/engine
  # Tests that run meanwhile may be reading these.
  cmake -E copy_if_different build/wasm/flopcost.js build/engine/flopcost.cjs
  cmake -E copy_if_different build/wasm/flopcost.wasm build/engine/flopcost.wasm
}

build() {
  case ${1:-all} in
    wasm) build_wasm ;;
    page | package)
      [[ -f build/engine/flopcost.wasm ]] || build_wasm
      typescript scripts/build/main.ts "$@"
      ;;
    all)
      build_wasm
      typescript scripts/build/main.ts all
      ;;
    *) die "cannot build \"$1\": choose wasm, page or package, or nothing for all three" ;;
  esac
}

need_native() {
  need c++ g++ gcc
  need_cmake
}

calibrate() {
  need_native
  configure release -DCMAKE_BUILD_TYPE=Release -DFLOPCOST_TESTS=OFF
  compile release flopcost_calibrate
  build/release/flopcost_calibrate "$@"
}

fuzz() {
  local seconds=${1:-60}
  [[ $seconds =~ ^[1-9][0-9]*$ ]] || die "fuzz takes a number of seconds, not \"$seconds\""
  need clang++ clang llvm
  compgen -G "$(clang++ -print-resource-dir)/lib/*/libclang_rt.fuzzer*" >/dev/null ||
    install_packages libclang-rt-dev llvm
  need_cmake
  configure fuzz -DCMAKE_CXX_COMPILER=clang++ -DFLOPCOST_TESTS=OFF -DFLOPCOST_SANITIZE=ON -DFLOPCOST_FUZZ=ON
  compile fuzz flopcost_fuzz
  mkdir -p build/fuzz/corpus
  build/fuzz/flopcost_fuzz build/fuzz/corpus tests/fuzz/seeds -dict=tests/fuzz/engine.dict -max_len=4096 \
    -max_total_time="$seconds" -timeout=30 -artifact_prefix=build/fuzz/ -print_final_stats=1 -print_funcs=0 \
    -entropic_scale_per_exec_time=1
}

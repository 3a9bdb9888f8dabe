# shellcheck shell=bash
# The parts of ./dev test, quickest first.

TEST_PARTS=(format lint types pricing native wasm calibration web claims docs package tidy browser)
CPP_FOLDERS=(cmake core tests tools wasm)

cpp_files() { find "${CPP_FOLDERS[@]}" -name '*.cpp' -o -name '*.hpp'; }

format() {
  need_node
  need clang-format
  { if (($#)); then printf '%s\n' "$@"; else cpp_files; fi; } | { grep '\.[ch]pp$' || true; } | xargs -r clang-format -i
  node_modules/.bin/biome check --write --no-errors-on-unmatched "$@"
}

# node_tests FOLDER [NODE ARGUMENT...]
node_tests() { typescript --test --test-reporter=spec "${@:2}" "tests/$1"/*.test.*; }

test_format() {
  need clang-format
  cpp_files | xargs clang-format --dry-run --Werror
}

test_lint() {
  need_node
  need shellcheck
  need_actionlint
  node_modules/.bin/biome ci --error-on-warnings
  shellcheck --external-sources dev .ci/run scripts/*.sh
  actionlint .github/workflows/*.yml
}

test_types() {
  need_node
  node_modules/.bin/tsc
}

test_pricing() { node_tests pricing; }

test_native() {
  need_native
  need_googletest
  configure native -DFLOPCOST_SANITIZE=ON
  compile native flopcost_tests flopcost_fuzz_target
  build/native/flopcost_tests --gtest_brief=1
}

test_wasm() {
  need_node
  need_googletest
  compile_wasm flopcost_tests
  node build/wasm/flopcost_tests.cjs --gtest_brief=1 "--gtest_filter=${GTEST_FILTER:-*}"
}

test_calibration() { calibrate --check; }

test_web() {
  build_wasm
  # Debian's base LibreOffice package brings soffice too, so Calc goes by a name of its own there.
  have localc || { have brew && have soffice; } || install_packages libreoffice-calc libreoffice
  node_tests web
}

test_claims() {
  build_wasm
  node_tests claims
}

test_docs() {
  build_wasm
  typescript scripts/generated.ts --check
}

test_package() {
  need_native
  need git
  need ccache
  build
  node_tests package --test-concurrency=1
}

# The browser tests get a copy of dist/, since other parts build it again while they run.
prepare_browser() {
  need_chromium
  need_firefox
  need_webkit
  build
  rm -rf build/browser
  cp -R dist build/browser
}

test_browser() { FLOPCOST_DIST=${FLOPCOST_DIST:-build/browser} node_tests browser --test-concurrency=1; }

test_tidy() {
  need_native
  need_googletest
  need clang-tidy clang-tidy llvm
  configure tidy -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
  cmake build/tidy >/dev/null
  typescript scripts/tidy.ts build/tidy "$TOOLS/tidy"
}

# run_part PART REPORT. Adds a line to the report, whether the part passes or fails.
run_part() {
  local started=$SECONDS status=ok
  say "Testing: $1"
  # Not "( ... ) || status=FAILED": bash ignores set -e inside any command whose status is tested.
  set +e
  (
    set -e
    "test_$1"
  )
  # shellcheck disable=SC2181
  (($? == 0)) || status=FAILED
  set -e
  printf '%-12s %-6s %4d s\n' "$1" $status $((SECONDS - started)) >>"$2"
}

# run_beside_browser REPORT PART... The browser tests take as long as all the others together, so the two run at once.
# The others give way for the processor, and their output follows.
run_beside_browser() {
  local report=$1 log=build/other-tests.log part others
  prepare_browser
  (
    renice -n 15 -p "$(exec sh -c "echo \$PPID")" >/dev/null
    for part in "${@:2}"; do [[ $part == browser ]] || run_part "$part" "$report"; done
  ) >"$log" 2>&1 &
  others=$!
  # A background job ignores Ctrl-C.
  trap 'kill 0' INT
  run_part browser "$report"
  say "Waiting for the other parts, which write to $log"
  wait "$others"
  cat "$log"
}

# Runs every part asked for, even after a failure, and then says which failed.
run_tests() {
  local parts=("$@") part report=build/test-report.txt
  (($#)) || parts=("${TEST_PARTS[@]}")
  for part in "${parts[@]}"; do
    [[ " ${TEST_PARTS[*]} " == *" $part "* ]] || die "no test part \"$part\": choose from ${TEST_PARTS[*]}"
  done
  mkdir -p build
  : >"$report"
  if [[ " ${parts[*]} " == *" browser "* ]]; then
    run_beside_browser "$report" "${parts[@]}"
  else
    for part in "${parts[@]}"; do run_part "$part" "$report"; done
  fi
  echo
  cat "$report"
  (($(grep -c ' ok ' "$report") == ${#parts[@]}))
}

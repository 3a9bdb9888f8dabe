# shellcheck shell=bash
# The parts of ./dev test, quickest first.

TEST_PARTS=(format lint types pricing native wasm calibration web claims docs package browser tidy)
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

test_browser() {
  need_chromium
  need_firefox
  need_webkit
  build
  node_tests browser --test-concurrency=1
}

test_tidy() {
  need_native
  need_googletest
  need clang-tidy clang-tidy llvm
  configure tidy -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
  cmake build/tidy >/dev/null
  typescript scripts/tidy.ts build/tidy "$TOOLS/tidy"
}

# Runs every part asked for, even after a failure, and then says which failed.
run_tests() {
  local parts=("$@") part report="" failed=0 started status
  (($#)) || parts=("${TEST_PARTS[@]}")
  for part in "${parts[@]}"; do
    [[ " ${TEST_PARTS[*]} " == *" $part "* ]] || die "no test part \"$part\": choose from ${TEST_PARTS[*]}"
  done
  for part in "${parts[@]}"; do
    say "Testing: $part"
    started=$SECONDS
    # Not "( ... ) || failed=1": bash ignores set -e inside any command whose status is tested.
    set +e
    (
      set -e
      "test_$part"
    )
    status=$?
    set -e
    if ((status == 0)); then status=ok; else status=FAILED failed=1; fi
    report+=$(printf '\n%-12s %-6s %4d s' "$part" $status $((SECONDS - started)))
  done
  echo "$report"
  return $failed
}

#!/usr/bin/env bats
# The installed product, used from outside the checkout.
load ../support/common

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  cpack --config "$BUILD_DIR/CPackConfig.cmake" -B . -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd
  PACKAGE=$(echo "$PWD"/avrhil_*.deb)
  export PACKAGE PREFIX="$PWD/moved prefix"
  dpkg-deb --extract "$PACKAGE" root
  mv root/usr "$PREFIX"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export PATH=$PREFIX/bin:$PATH
}

@test "the package runs its own copies of the games, their scenarios and the rubric" {
  [ "$(command -v avrhil)" = "$PREFIX/bin/avrhil" ]
  for game in simon genius memory; do
    avrhil run "demo:$game" --shard 1/8 --json results.json
    [[ $(realpath "$(jq -r '.scenarios[0].file' results.json)") == "$PREFIX"/share/avrhil/* ]]
  done
  avrhil run demo:rubric --firmware demo:simon --shard 1/3
  run -2 avrhil run demo:simon --firmware demo:none
  output_has "$PREFIX/share/avrhil/firmware"
}

@test "the package has the licence of each library that is linked into the program" {
  packages=(liblua5.4-dev libarchive-dev libicu-dev zlib1g-dev)
  if grep -qF /fmt/format.h "$BUILD_DIR/static-libraries.txt"; then
    packages+=(libfmt-dev)
  fi
  for package in "${packages[@]}"; do
    [ -s "$PREFIX/share/doc/avrhil/licences/$package" ]
  done
}

@test "the package depends on each library that the program loads, and on the toolchain" {
  depends=" $(dpkg-deb --field "$PACKAGE" Depends | tr , ' ') "
  run -0 objdump --private-headers "$PREFIX/bin/avrhil"
  mapfile -t libraries < <(awk '$1 == "NEEDED" { print "*-linux-gnu/" $2 }' <<<"$output")
  mapfile -t owners < <(dpkg-query --search "${libraries[@]}" | cut -d: -f1 | grep -v -e -cross)
  [ "${#owners[@]}" -gt 0 ]
  for owner in "${owners[@]}"; do
    echo "$owner in$depends"
    # A library may be asked for by a longer name that it provides, as libre2-11-absl20240722 is.
    [[ $depends == *" $owner"[\ -]* ]]
  done
  for tool in gcc-avr avr-libc arduino-core-avr bubblewrap; do
    [[ $depends == *" $tool "* ]]
  done
}

@test "the package has the manual, completions, definitions, docs and examples" {
  cd "$PREFIX/share"
  zgrep -q '^\.TH AVRHIL' man/man1/avrhil.1.gz
  grep -q avrhil bash-completion/completions/avrhil
  grep -q '^#compdef' zsh/vendor-completions/_avrhil
  grep -q avrhil fish/vendor_completions.d/avrhil.fish
  grep -rq -e ---@meta avrhil/definitions
  [ -s doc/avrhil/docs/install.md ]
  [ -x doc/avrhil/examples/slurm/submit ]
}

@test "a Catch2 project finds the package, and its tests use the package's games" {
  cmake -S "$PREFIX/share/doc/avrhil/examples/cmake" -B build -G Ninja \
    -D CMAKE_PREFIX_PATH="$PREFIX"
  cmake --build build
  run -0 ctest --test-dir build --output-on-failure
  output_has "0 tests failed out of 2"

  mv "$PREFIX/share/avrhil/firmware/simon.elf" .
  run build/simon_test --reporter xml
  mv simon.elf "$PREFIX/share/avrhil/firmware"
  output_has "$PREFIX/share/avrhil/firmware"
}

@test "after cmake --install, a cross-compiled project registers suites that pass and fail" {
  cmake --install "$BUILD_DIR" --prefix "$PWD/prefix"
  cmake -S "$BATS_TEST_DIRNAME/fixtures/cross" -B build -G Ninja -D CMAKE_PREFIX_PATH="$PWD/prefix"
  cmake --build build
  run -8 ctest --test-dir build --verbose
  output_has "$PWD/prefix/bin/avrhil" "1 tests failed out of 2" "failing (Failed)"
}

#!/usr/bin/env bats
# avrhil init, --help, the man page and shell completion.
load lamp

@test "init writes a suite from what the firmware does, which passes it and fails another" {
  mkdir -p "my game/build"
  cp lamp/lamp.elf "my game/build/é.elf"
  run -0 avrhil init "my game"
  output_has "Next: avrhil run 'my game'"
  run cat "my game/board.toml" "my game/starts.lua"
  output_has 'firmware = "build/é.elf"' $'[led]\nd12 = "D12"\nd13 = "D13"' $'[button]\nd2 = "D2"' \
    'serial.expect "lamp ready"'
  run -0 avrhil run "my game"
  run -1 avrhil run "my game" --firmware demo:simon
  ls "$(jq -r '."workspace.library"[0]' "my game/.luarc.json")"/*.lua
}

@test "init and run take a sketch, and build it" {
  export AVRHIL_CACHE_DIR=$PWD/cache
  mkdir blink
  cat > blink/blink.ino << 'END'
void setup() { pinMode(9, OUTPUT); }
void loop() { analogWrite(9, 100); delay(300); digitalWrite(9, LOW); delay(300); }
END
  avrhil init blink
  grep -q 'led.d9:expect_on' blink/starts.lua
  run -0 avrhil run blink
  sed -i 's/(9/(10/g' blink/blink.ino
  run -1 avrhil run blink
}

@test "init overwrites nothing" {
  echo "-- mine" > lamp/starts.lua
  cp -r lamp before
  run -0 avrhil init lamp
  output_has "kept   lamp/board.toml" "kept   lamp/starts.lua" "wrote  lamp/.luarc.json"
  diff -r --exclude .luarc.json before lamp
}

@test "init finds the board from the image, and works with no firmware at all" {
  avrhil init mega --firmware "$IMAGES/mega_lamp.elf"
  grep -q '^board = "mega"' mega/board.toml
  avrhil init empty
  grep -q '^firmware = "demo:simon"' empty/board.toml
  grep -q '^joker = "D2"' empty/board.toml
  cp "$BUILD_DIR/firmware/simon.hex" .
  avrhil init guessed --firmware simon.hex
  grep -A 1 -F '[buzzer]' guessed/board.toml | grep -q '^d12 = '
  run -0 avrhil run mega empty guessed
}

@test "init writes nothing for firmware that it cannot read" {
  refused "absent.elf" -- init new --firmware absent.elf
  refused "uno, nano, mega" -- init new --firmware broken.elf --target due
  [[ ! -e new ]]
}

flags_of() {
  avrhil "$1" --help | grep -oE -- '^  (-., )?--[a-z-]+' | grep -oE -- '--[a-z-]+'
}

@test "every command's help fits a terminal, and the man page has each of its flags" {
  avrhil man > avrhil.1
  LC_ALL=C.UTF-8 MANWIDTH=200 man --warnings -l avrhil.1 > page 2> warnings
  [[ ! -s warnings ]]
  commands=$(avrhil completion --for "avrhil " | cut -f 1)
  [[ $commands == run*merge*init* ]]
  for command in $commands; do
    avrhil "$command" --help > help
    [[ $(wc -L < help) -le 80 ]]
    for flag in $(flags_of "$command"); do
      grep -qE -- "$flag( |$)" page
    done
  done
}

@test "the manual names every flag of run, merge and init" {
  for flag in $(flags_of run) $(flags_of merge) $(flags_of init); do
    grep -qrE -- "${flag}[^a-z-]" "$SOURCE_DIR/docs" || { echo "no page has $flag" && false; }
  done
}

bash_completes() {
  # shellcheck source=/dev/null
  source <(avrhil completion bash)
  COMP_LINE=$1 COMP_POINT=${#1} _avrhil avrhil "${1##* }"
  echo "${COMPREPLY[*]}"
}

@test "bash completes commands, flags, choices and files" {
  [[ $(bash_completes "avrhil me") == merge ]]
  [[ $(bash_completes "avrhil run lamp --see") == "--seed --seeds" ]]
  [[ $(bash_completes "avrhil init --target me") == mega ]]
  [[ $(bash_completes "avrhil run --firmware br") == broken.elf ]]
  [[ $(bash_completes "avrhil run --seed 1 lamp/gr") == lamp/greeting.lua ]]
  [[ $(bash_completes "avrhil init ") == lamp ]]
  [[ -z $(bash_completes "avrhil run --seed ") ]]
}

@test "fish completes flags and files" {
  avrhil completion fish > avrhil.fish
  HOME=$PWD run -0 fish --no-config --command \
    'source avrhil.fish; complete -C "avrhil run --jun"; complete -C "avrhil run --firmware br"'
  output_has $'--junit\tWrite the results as JUnit XML' broken.elf
}

@test "zsh completes flags and files" {
  avrhil completion zsh > _avrhil
  HOME=$PWD run -0 timeout 60 zsh -f "$BATS_TEST_DIRNAME/fixtures/complete.zsh" \
    $'avrhil run --jun\tout.xml --firmware br\t'
  output_has "completed: avrhil run --junit out.xml --firmware broken.elf"
}

#!/usr/bin/env bats
# --artifacts, read back by sigrok, GTKWave's converters and SoX.
load ../support/common
load beacon

setup_file() {
  export KEPT=$BATS_FILE_TMPDIR/kept
  run -1 run_beacon --artifacts "$KEPT"
}

decode() {
  sigrok-cli -I vcd -i "$KEPT"/beacon/"$1"-*.vcd "${@:2}"
}

@test "each scenario has its files, named safely, and a sound only where there was one" {
  run -0 find "$BATS_FILE_TMPDIR" -type f
  [ "${#lines[@]}" -eq 7 ]
  for file in "${lines[@]}"; do
    [[ $file =~ ^"$KEPT"/beacon/[a-z-]+-[0-9a-f]{8}-seed1\.(vcd|serial\.log|wav)$ ]]
  done
  ls "$KEPT"/beacon/beeps-*.wav
}

@test "seeds, and names that differ only in punctuation or case, get files of their own" {
  cp -r "$SOURCE_DIR/tests/report/fixtures/beacon" suite
  printf 'scenario("%s", function() serial.expect "ready" end)\n' a/b a.b A/b >suite/beacon.lua
  avrhil run suite --firmware "$BUILD_DIR/tests/firmware/beacon.elf" --seeds 2 --artifacts out
  [ "$(find out -name '*.vcd' | sort --ignore-case --unique | wc -l)" -eq 6 ]
}

@test "sigrok measures the flash, the pitch and the duty, without a warning" {
  run -0 --separate-stderr decode beeps -P timing:data=led_green -A timing=time
  [[ $output =~ ^"timing-1: 200."[0-9]+" ms" ]]
  [ -z "$stderr" ]
  run -0 decode beeps -P timing:data=buzzer_main:edge=rising -A timing=time
  [ "${#lines[@]}" -eq 99 ]
  [[ ${lines[50]} =~ " 2.00"[0-9]" ms" ]]
  run -0 decode dims -P pwm:data=led_dim__b_ -A pwm=duty-cycle
  [[ ${lines[500]} == *" 25.0"* ]]
}

@test "sigrok decodes from the waveform the bytes of the serial log" {
  decode beeps -P uart:rx=serial_out:baudrate=9600 -B uart=rx >decoded
  cmp decoded "$KEPT"/beacon/beeps-*.serial.log
  grep -q $'\e\\[31mbeeped' decoded
  [ "$(decode beeps -P uart:rx=serial_in:baudrate=9600 -B uart=rx)" = b ]
}

@test "GTKWave's converters keep the signals and the length of the run" {
  vcd2fst "$KEPT"/beacon/beeps-*.vcd beeps.fst
  run -0 fst2vcd beeps.fst
  output_has led_green buzzer_main serial_out '#2000000'
}

@test "the sound has the buzzer's pitch, at the buzzer's time" {
  run -0 sox "$KEPT"/beacon/beeps-*.wav -n trim 1.02 0.15 sinc -700 stat
  [[ $output =~ Rough\ +frequency:\ +(49|50)[0-9]$'\n' ]]
  run -0 sox "$KEPT"/beacon/beeps-*.wav -n trim 0 0.99 stat
  [[ $output =~ Maximum\ amplitude:\ +0.000000 ]]
}

@test "a folder that cannot be made is refused before anything runs" {
  touch taken
  run -2 run_beacon --artifacts taken/out
  output_has taken/out "Not a directory"
  [[ $output != *beeps* ]]
}

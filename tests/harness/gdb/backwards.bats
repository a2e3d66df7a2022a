#!/usr/bin/env bats
# Going backwards, and stepping over ranges, in Debian's avr-gdb.
# shellcheck disable=SC2154  # helpers.bash sets port
load ../play/helpers

OVERRUN=$SOURCE_DIR/tests/firmware/debug/overrun.c

line_of() {
  grep -n "// $1" "$OVERRUN" | cut -d: -f1
}

debug_overrun() {
  avr-gcc -mmcu=atmega328p -DF_CPU=16000000 -Og -gdwarf-4 "$OVERRUN" -o counter/counter.elf
  echo 'scenario("it", function() wait "70s"; expect.that(true) end)' > counter/counting.lua
  start_avrhil run counter --gdb 0
  await_port
}

@test "from a crash, a watchpoint leads back to the store a minute earlier" {
  debug_overrun
  run -0 debug continue 'monitor time' 'watch job.when_done' reverse-continue 'print seconds' \
    'monitor time' backtrace delete continue continue
  output_has 'firmware fault' '64.' 'Hardware watchpoint 1: job.when_done' \
    "clear_sample (index=4" "overrun.c:$(line_of 'the cause')" "\$1 = 4" '4.01' 'exited with code 01'
  [[ $(grep -c 'firmware fault' <<< "$output") == 2 ]]
}

@test "a backtrace leads out of an interrupt handler, and so does reverse-finish" {
  debug_overrun
  run -0 debug "tbreak $(line_of 'after the delay')" continue 'watch ticks' reverse-continue \
    backtrace disassemble delete reverse-finish reverse-stepi 'echo out:' backtrace kill
  output_has 'in __vector_16' '  main () at' $'in\tr0, 0x3f'
  [[ $output != *'Backtrace stopped'* && ${output#*out:} == *main* ]]
  [[ ${output#*out:} != *__vector* ]]
}

@test "breakpoints and steps work in both directions, and history has a beginning" {
  debug_overrun
  run -0 debug "break $(line_of 'after the call')" continue continue continue 'print seconds' \
    reverse-continue 'print seconds' reverse-step 'echo in:' frame reverse-finish next \
    'set var seconds = 9' continue 'print seconds' continue 'print seconds' reverse-next \
    'echo over:' frame delete reverse-continue 'monitor time' kill
  output_has "\$1 = 2" "\$2 = 1" 'Cannot access memory' "\$3 = 2" \
    "\$4 = 3" 'over:#0  main' '0.000000 s, cycle 0'
  # Newer versions of gdb and of the compiler word these differently.
  grep -Eq '^in:#0  (0x[0-9a-f]+ in )?clear_sample' <<< "$output"
  grep -Eq 'No more reverse-execution history|Reached end of recorded history' <<< "$output"
}

@test "next goes over a long delay and its interrupts at once" {
  debug_overrun
  run -0 debug "tbreak $(line_of 'after the call')" continue next next 'monitor time' kill
  output_has '// after the delay' '1.00'
}

@test "what gdb wrote is replayed, and a visit to the past changes no trace" {
  first_look=$(grep -n 'bit_is_clear(PIND' "${OVERRUN%/*}/counter.c" | cut -d: -f1)
  for back in 'echo' 'reverse-continue'; do
    start_avrhil run counter --filter "counts a press" --gdb 0 --json "$back.json"
    await_port
    # The press is waiting for the firmware's first look at the button.
    run -0 debug 'break main' continue 'set {char}0x810007 = -1' 'set var count = 5' \
      "tbreak $first_look" continue "$back" delete 'break add' continue continue "$back" "$back" \
      delete continue
    output_has 'exited normally'
    await_avrhil
    rm err.log
  done
  [[ $(jq '.scenarios[0].trace_digest' ./*.json | uniq | wc -l) == 1 ]]

  start_avrhil run counter --filter "wrong count" --gdb 0
  await_port
  run -0 debug 'break obey' continue 'set var step = 7' delete continue 'watch count' \
    reverse-continue 'print step' kill
  output_has 'the scenario failed' 'Old value = 7' 'New value = 0' "\$1 = 7"
}

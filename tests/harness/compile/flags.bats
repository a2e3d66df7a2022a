#!/usr/bin/env bats
# --build-flags, and build_flags in a board file.
load ../../support/common
load sources

@test "flags reach the compiler, and the command line's follow the board file's" {
  put main.c '#if !defined FROM_BOARD || LEVEL != 2 || defined __OPTIMIZE_SIZE__' '#error flags' \
    '#endif' 'typedef enum { OFF } level;' 'char fits[sizeof(level) == 1 ? 1 : -1];' \
    'int main(void) { return (int)WORD; }'
  put board.toml 'board = "uno"' 'build_flags = "-DFROM_BOARD -D LEVEL=1 -O1 -Wall"'
  builds main.c --board board.toml --build-flags="-DLEVEL=2 '-DWORD=\"two words\"'" \
    --build-flags -fshort-enums
  flash_has "two words"
  refuses main.c --board board.toml
}

@test "a run builds again when its flags change, and they reach the linker" {
  put main.c '#include <avr/io.h>' '#include <stdio.h>' 'volatile double value = 21.5;' \
    'int main(void) { char text[9]; sprintf(text, "%.1f!", value); UCSR0B = 1 << TXEN0;' \
    '  for (char* at = text; *at; ++at) { while (!(UCSR0A & 1 << UDRE0)) {} UDR0 = *at; }' \
    '  for (;;) {} }'
  put t.lua 'scenario("it prints", function() serial.expect "21.5!" end)'
  put board.toml 'board = "uno"' 'firmware = "main.c"'
  run -1 avrhil run . --build-flags=-DUNUSED
  output_has "--build-flags -DUNUSED"
  run -0 avrhil run . --build-flags='-Wl,-u,vfprintf -lprintf_flt'
  echo 'build_flags = "-u vfprintf -lprintf_flt"' >>board.toml
  run -0 avrhil run .
}

@test "a flag that starts a program or names a file outside the source is refused" {
  put main.c 'int main(void) { return 0; }'
  for flag in -fplugin=x.so -specs=x -B. @more -I/usr/include -Wl,-plugin,x -o; do
    refuses main.c --build-flags="$flag"
    output_has "--build-flags: a build does not take the flag \"$flag\""
  done
  put board.toml 'board = "uno"' 'build_flags = "-wrapper sh"'
  refuses main.c --board board.toml
  output_has "board.toml:2" -wrapper
}

@test "a flag that the compiler lacks is not blamed on the source" {
  put main.c 'int main(void) { return 0; }'
  refuses main.c --build-flags=-fno-such-thing
  output_has "nothing can be built with the build flags" -fno-such-thing
}

@test "a forced header reaches a library, which is then kept for no other program" {
  put libs/Word/Word.h 'const char* word(void);'
  put libs/Word/Word.c 'const char* word(void) { return WORD; }'
  for name in first second; do
    put $name/main.c '#include <Word.h>' 'int main(void) { return (int)word(); }'
    put $name/settings/config.h "#define WORD \"the $name\""
    builds $name --libraries libs --build-flags='-include config.h'
    flash_has "the $name"
  done
}

@test "every chip that can be simulated can be built for, whatever avr-gcc calls it" {
  put main.c '#include <avr/io.h>' 'int main(void) { for (;;) PORTB++; }'
  refuses main.c --target atmega0
  local chips=${output##*the choices are }
  [[ $chips == *atmega8l* ]]
  for chip in ${chips//,/}; do
    avr-gcc -mmcu="$chip" -E main.c &>/dev/null || builds main.c --target "$chip"
  done
  put t.lua 'scenario("it runs", function() pin.beat:expect_high() end)'
  put board.toml 'mcu = "atmega8l"' 'firmware = "t.ino"' 'pin.beat = "PB5"'
  rm main.c
  sketch t.ino 'pinMode(13, OUTPUT); digitalWrite(13, HIGH);'
  run -0 avrhil run .
}

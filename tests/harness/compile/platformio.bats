#!/usr/bin/env bats
# What PlatformIO builds, avrhil builds. The rules are those of PlatformIO's source.
load ../../support/common
load sources

# ini LINE...: a project for an Uno, whose main.c follows.
ini() {
  put game/platformio.ini '[env:uno]' 'platform = atmelavr' 'board = uno' "$@"
}

@test "flags reach the program, its libraries or the linker as their keys say" {
  ini 'build_flags = -DBOTH -DGONE=1 -O2 -Wl,--defsym=answer=42 -include include/first.h' \
    'build_src_flags = -DOWN' 'build_unflags = -DGONE'
  put game/include/first.h '#define FIRST'
  put game/src/main.c '#include <Lamp.h>' 'extern char answer;' \
    '#if !(BOTH && OWN && PLATFORMIO) || GONE || __OPTIMIZE_SIZE__ || !defined FIRST' \
    '#error in the program' '#endif' 'int main(void) { return light() + (int)&answer; }'
  put game/lib/Lamp/include/Lamp.h 'int light(void);'
  put game/lib/Lamp/library.json '{"build": {"flags": ["-DOF_LAMP"], "srcFilter": "+<*> -<pc/>"}}'
  put game/lib/Lamp/src/pc/lamp.c 'not C'
  put game/lib/Lamp/src/avr/lamp.c '#if !(BOTH && OF_LAMP) || OWN' '#error in the library' '#endif' \
    'int light(void) { return 1; }'
  builds game
  [[ $output != *warning* ]]
}

@test "each library is an archive, whose files give way to the program's" {
  ini 'lib_extra_dirs = more'
  put game/src/main.c '#include <Gauge.h>' '#include "../more/Near/near.h"' '#include <Far.h>' \
    'const char* hook(void) { return "the program"; }' 'const char* far_hook(void) { return "x"; }' \
    'int main(void) { return (int)gauge() + near() + (int)far(); }'
  put game/lib/Gauge/Gauge.h 'const char* gauge(void); const char* hook(void);'
  put game/lib/Gauge/gauge.c '#include "Gauge.h"' 'const char* gauge(void) { return hook(); }'
  put game/lib/Gauge/hook.c 'const char* hook(void) { return "the library"; }'
  put game/more/Near/near.h 'int near(void);'
  put game/more/Near/deep/any_name.c 'int near(void) { return 1; }'
  put libs/Far/Far.h 'const char* far(void); const char* far_hook(void);'
  put libs/Far/far.c '#include "Far.h"' 'const char* far(void) { return far_hook(); }'
  put libs/Far/hook.c 'const char* far_hook(void) { return "far"; }'
  builds game --libraries libs
  flash_has "the program"

  echo 'lib_archive = no' >>game/platformio.ini
  refuses game --libraries libs
  output_has "multiple definition of"
}

@test "the environment's own downloads are used, and neither an ignored library nor a test's mock" {
  ini 'lib_ignore = Old' '[env:other]' 'board = uno'
  put game/src/main.c '#include <Word.h>' 'int main(void) { return (int)WORD; }'
  put game/.pio/libdeps/uno/Words/src/Word.h '#define WORD "the right one"'
  for folder in .pio/libdeps/other/W lib/Old test; do
    put game/$folder/Word.h '#define WORD "a wrong one"'
  done
  builds game
  flash_has "the right one"
}

@test "what is not followed gets a warning, also when a stored image is run" {
  ini 'extra_scripts = pre:make.py' 'build_flags = -fplugin=x.so' '  !python flags.py' \
    'lib_extra_dirs = ~/libraries'
  put game/src/main.c 'int main(void) { for (;;) {} }'
  builds game
  output_has "warning: platformio.ini:4: extra_scripts is not followed" \
    "platformio.ini:5: the flag -fplugin=x.so is left out" "no command is run" \
    "names ~/libraries, which lies outside the source"
  put board.toml 'firmware = "game"'
  put t.lua 'scenario("it runs", function() serial.expect_no("x", "1ms") end)'
  run -0 avrhil run t.lua
  run -0 avrhil run t.lua
  output_has "extra_scripts is not followed"
}

@test "a script in a hidden folder adds its flags when the variable that it asks for is set" {
  ini 'extra_scripts = pre:.scripts/flags.py'
  put game/.scripts/flags.py 'import os' 'Import("env")' 'if os.getenv("WITH_MARK"):' \
    '    env.Append(CPPDEFINES=["MARK"])'
  put game/src/main.c '#include <avr/io.h>' 'int main(void) {' '#ifdef MARK' 'GPIOR0 = 1;' '#endif' \
    'for (;;) {} }'
  put board.toml 'firmware = "game"'
  put t.lua 'scenario("set", function() wait(1) expect.equal(firmware.read "GPIOR0", 1) end)'
  run -1 avrhil run t.lua
  WITH_MARK=1 run -0 avrhil run t.lua --strict

  mv game/.scripts/flags.py outside.py
  ln -s ../../outside.py game/.scripts/flags.py
  builds game
  output_has ".scripts/flags.py is not in the source"
}

@test "a flag of another release of the compiler is left out" {
  ini 'build_flags = -fno-such-thing -DKEPT -std=gnu17'
  put game/src/main.c 'int main(void) { return KEPT; }'
  builds game
  output_has "the flag -fno-such-thing is left out, as this avr-gcc lacks it"
}

@test "the error for a missing library has the command that installs all of lib_deps" {
  ini 'lib_deps =' '  someone/Lamp @ ^1.2' '  Other Thing'
  put game/src/main.c '#include <Lamp.h>' 'int main(void) {}'
  refuses game
  output_has "lib_deps names someone/Lamp @ ^1.2, Other Thing" "pio pkg install -e uno"
}

@test "plain C builds for a chip that no core serves, although the framework is named" {
  put game/platformio.ini '[env:lab]' 'platform = atmelavr' 'board = ATmega32' 'framework = arduino'
  put game/src/main.c 'int main(void) { return 0; }'
  builds game
  output_has "atmega32 at 16 MHz"
}

@test "a large program keeps no virtual table in RAM that nothing uses" {
  ini
  local count makers=() calls=()
  for count in {1..80}; do
    makers+=("__attribute__((noinline)) void make$count() { Part part; chosen = &part; chosen->run();
      for (int i = 0; i < PINB; ++i) { PORTB = PINC * $count; PORTC = PIND / (i + $count); } }")
    calls+=("make$count();")
  done
  put game/src/base.h 'struct Base { Base(); virtual void run(); };'
  put game/src/base.cpp '#include "base.h"' 'Base::Base() {}' 'void Base::run() {}'
  put game/src/main.cpp '#include <avr/io.h>' '#include "base.h"' 'Base* volatile chosen;' \
    'struct Part : Base { void run() { PORTD = 1; } };' "${makers[@]}" "int main() { ${calls[*]} }"
  run -0 avrhil build game -o game.elf
  run -0 avr-nm -C game.elf
  output_has "vtable for Part"
  [[ $output != *"vtable for Base"* ]]
}

@test "a folder outside the source is named, and never passed over in silence" {
  put pio/src/main.c 'int main(void) {}'
  local setting
  for setting in include_dir=../common lib_dir=../libs extra_configs=../base.ini; do
    put pio/platformio.ini '[platformio]' "$setting" '[env:uno]' 'board = uno'
    run -0 avrhil build pio -o out.elf
    output_has "${setting%=*} names ${setting#*=}, which lies outside the source"
  done
  put pio/platformio.ini '[env:uno]' 'board = uno' 'build_flags = -I../common'
  run -0 avrhil build pio -o out.elf
  output_has "-I../common names a folder outside the source"
  put pio/platformio.ini '[platformio]' 'src_dir = ../common' '[env:uno]' 'board = uno'
  run -2 avrhil build pio -o out.elf
  output_has "platformio.ini:2: src_dir lies outside the source"
}

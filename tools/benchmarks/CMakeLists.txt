# What tools/bench runs: the workloads, and the plain simavr loop that they are compared with.
foreach(sketch delay poll tone)
  avr_firmware(workloads/${sketch} ARDUINO LTO SOURCES workloads/${sketch}.ino)
endforeach()
foreach(program compute spin)
  avr_firmware(workloads/${program} SOURCES workloads/${program}.c)
endforeach()

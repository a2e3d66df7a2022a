local function after_start(name, body)
  scenario(name, function()
    wait "1ms"
    body()
  end)
end

after_start("members, elements and bit-fields read by their types", function()
  expect.equal(firmware.read "motor.axis[1].speed", -1200)
  expect.equal(firmware.read "motor.axis[1]", { speed = -1200, position = 2.25 })
  expect.equal(firmware.read "motor.chosen->position", 2.25)
  expect.equal(firmware.read "grid", { { 1, 2, 3, 4, 5 }, { 6, 7, 8, 9, 10 } })
  expect.equal(firmware.read "grid[1][2]", 8)
  local motor = firmware.read "motor"
  expect.equal({ motor.mode, motor.is_on, motor.phase, motor.trim }, { -1, true, 5, -33 })
  expect.equal({ motor.bytes, #motor.name }, { { 0x34, 0x12 }, 6 })
  expect.equal(firmware.bytes "motor.word", "\x34\x12")
end)

after_start("a short bare name is an unsigned integer unless asked otherwise", function()
  expect.equal(firmware.read "offset", 65534)
  expect.equal(firmware.read("offset", { signed = true }), -2)
  expect.equal(firmware.read("offset", { typed = true }), -2)
  expect.equal(firmware.read("motor.trim", { signed = false }), 95)
end)

after_start("statics, registers, flash and EEPROM", function()
  expect.equal({ firmware.read "variables.cpp:state", firmware.read "pump.c:state" }, { -1, 2 })
  expect.equal(firmware.read "main::laps", firmware.read "laps")
  expect.equal({ firmware.read "PORTB", firmware.read "OCR1AH" }, { 5, 0xff })
  expect.equal(firmware.read "OCR1A", 65536 - 36)
  expect.equal(firmware.read "squares", { 0, 1, 4, 9, 16 })
  expect.equal(firmware.read "factory.position", 1.5)
end)

after_start("references, base classes and statics of one name", function()
  expect.equal(firmware.read "second_axis.speed", -1200)
  expect.equal(
    firmware.read "mixer",
    { id = 9, ["Left::level"] = 1, ["Right::level"] = 2, gain = 4, bias = -2 }
  )
  expect.equal({ firmware.read "mixer.self.id", firmware.read "mixer.Left::gain" }, { 9, 3 })
  firmware.write("mixer.bias", -7)
  expect.equal(firmware.read("offset", { signed = true }), -7)
  expect.equal({ firmware.read "twins::twin#1", firmware.read "twin#2" }, { 11, 22 })
end)

after_start("the firmware sees what is written, and nothing else changes", function()
  firmware.write("motor", { phase = 2, mode = "forward", name = "x", axis = { { speed = 7 } } })
  firmware.write("offset", -100)
  firmware.write("factory.speed", 1000)
  firmware.write("squares[0]", 24)
  firmware.write("motor.axis[1].position", 3)
  firmware.write("ICR1", 0)
  firmware.write("TCNT1", 0x1234)
  wait "1ms"
  expect.equal({ firmware.read "PORTB", firmware.read "OCR1B" }, { 2, 1024 })
  expect.equal(firmware.read("OCR1A", { signed = true }), -134)
  expect.equal(firmware.read "TCNT1", 0x1234)
  expect.equal(firmware.read "motor.axis", {
    { speed = 7, position = 0 },
    { speed = -1200, position = 3 },
  })
  expect.equal({ firmware.read "motor.mode", firmware.bytes "motor.name[0]" }, { 1, "x" })
end)

for path, message in pairs {
  state = "variables.cpp:state",
  twin = "twins::twin#2 (line ",
  ["twin#3"] = "is none of",
  ["mixer.level"] = "could be any of mixer.Left::level, mixer.Right::level",
  folded = "optimised away",
  ["main.c:state"] = "pump.c:state",
  ["motor.speed"] = 'no member "speed"; it has axis, mode',
  ["motor.axis[2]"] = "has 2 elements",
  ["offset[0]"] = "is not an array",
  ["nothing->speed"] = "null pointer",
  ["motor..axis"] = "is not a path",
} do
  after_start(("reading %s [error: %s]"):format(path, message), function()
    firmware.read(path)
  end)
end

for path, case in pairs {
  ["motor.phase"] = { 8, "from 0 to 7, not 8" },
  ["motor.trim"] = { 64, "from -64 to 63" },
  ["motor.axis[0].speed"] = { 1.5, "a whole number" },
  ["motor.mode"] = { "back", "one of reverse, idle, forward" },
  ["motor.name"] = { "too long", "6 bytes" },
  ["motor.axis"] = { { {}, {}, {} }, "up to 2 values" },
} do
  after_start(("writing %s [error: %s]"):format(path, case[2]), function()
    firmware.write(path, case[1])
  end)
end

-- Tones, the serial line, the screen, analog inputs, and a look inside the firmware.
local p = require "puppet"
local passes, fails = p.passes, p.fails

passes("tones have their pitch, start and length, with or without a rest between them", function()
  p.does { p.pause(10), p.sound(440), p.pause(200), p.tone(466, 100, 30), p.tone(466, 100), p.sound(110) }
  wait(600)
  local tones = buzzer.main:tones()
  expect.equal(#tones, 4)
  for index, wanted in ipairs { { 440, 10, 200 }, { 466, 210, 100 }, { 466, 340, 100 }, { 110, 440, 160 } } do
    expect.near(tones[index].hz, wanted[1], 1)
    expect.near(tones[index].at, wanted[2], 1 + 1500 / wanted[1])
    expect.near(tones[index].duration, wanted[3], 1 + 1500 / wanted[1])
  end
  expect.equal(#buzzer.main:tones { since = 300 }, 2)
end)

passes("a pitch 2 % off is within the usual tolerance", function()
  p.does { p.tone(431, 100) }
  expect.near(buzzer.main:expect_tone(440, { duration = 100 }).hz, 431, 0.5)
end)

fails("a pitch 4 % off is not", { "closest   423.0 Hz for" }, function()
  p.does { p.tone(1000, 50, 50), p.tone(423, 100) }
  buzzer.main:expect_tone(440, { within = 500 })
end)

fails("a tolerance can be tighter", { "give or take 1 %" }, function()
  p.does { p.tone(431, 100) }
  buzzer.main:expect_tone(440, { tolerance = 0.01, within = 500 })
end)

for _, length in ipairs { 180, 220 } do
  fails("a tone of " .. length .. " ms is not one of 200 ms", { "closest   1000.0 Hz for" }, function()
    p.does { p.tone(1000, length) }
    buzzer.main:expect_tone(1000, { duration = 200, within = 500 })
  end)
end

fails("an endless tone has no duration", { "for 200 ms" }, function()
  p.does { p.sound(1000) }
  buzzer.main:expect_tone(1000, { duration = 200, within = 10 })
end)

for name, levels in pairs { ["both pins"] = { 1, 2 }, ["one pin"] = { 1, 0 }, ["the other pin"] = { 2, 0 } } do
  passes("a piezo sounds from " .. name, function()
    p.does { p.loop(100, { p.piezo(levels[1]), p.pause(1), p.piezo(levels[2]), p.pause(1) }) }
    buzzer.piezo:expect_tone(500, { duration = 200 })
  end)
end

passes("a piezo whose pins move together is silent", function()
  p.does { p.loop(0, { p.piezo(3), p.pause(1), p.piezo(0), p.pause(1) }) }
  buzzer.piezo:expect_silence(100)
end)

passes("bytes go at the line's rate, unchanged and with no newline", function()
  p.does { p.loop(0, { p.echo }) }
  wait(1)
  local bytes = ("\0\255é\n"):rep(200)
  local sent = serial.send(bytes)
  expect.near(now() - sent.at, 1000 * 10 / 115.2, 0.1)
  wait(1)
  expect.equal(serial.text(), bytes)
end)

passes("sending waits for the receiver", function()
  p.does { p.stop_listening, p.pause(300), p.listen, p.echo }
  wait(1)
  expect.that(not serial.is_listening())
  serial.send "x"
  expect.near(now(), 300, 1)
  serial.expect "x"
end)

fails("sending fails when the receiver stays off", { "its receiver is off" }, function()
  p.does { p.stop_listening }
  wait(1)
  serial.send "x"
end)

fails("another baud rate fails with both", { "9600 baud (really 9615 at this clock)", "115200 baud" }, function()
  p.does { p.slow_baud, p.say "ready\n" }
  serial.expect "ready"
end)

passes("a regular expression has captures, and knows both line ends", function()
  p.does { p.say "name: Zoé\r\nx=12 y=-3\r\n[.$]\n\200" }
  expect.equal(serial.match("^name: (.*)$")[1], "Zoé")
  local match = serial.match "x=(\\d+)( z)? y=(-?\\d+)"
  expect.equal({ match[1], match[2], match[3], match.text }, { "12", nil, "-3", "x=12 y=-3" })
  serial.match "\\[[.]\\$]$"
  serial.match "\\xc8"
end)

fails("a Lua pattern is recognised as one", { "not a Lua pattern" }, function()
  p.does { p.say "12\n" }
  serial.match("%d+", { within = 50 })
end)

passes("the screen has text, places and colours", function()
  p.does { p.say "\27[3;5H\27[31;104mé\27[0;38;2;1;2;3mb\27[0;1;7mc\27[m \r\nnext" }
  local match = screen.expect "ébc "
  expect.equal({ match.row, match.col }, { 3, 5 })
  screen.expect "bc\nnext"
  expect.equal(screen.text(), "\n\n    ébc\nnext")
  expect.equal(screen.cell(3, 5), { char = "é", fg = "red", bg = "bright_blue" })
  expect.equal(screen.cell(3, 6).fg, "#010203")
  expect.equal(screen.cell(3, 7), { char = "c", fg = "black", bg = "white", bold = true, reverse = true })
  expect.equal(screen.cell(24, 80), { char = " ", fg = "white", bg = "black" })
end)

for modes, reports in pairs {
  ["9"] = "\27[M *%",
  ["1000"] = "\27[M *%\27[M#*%",
  ["1002;1006"] = "\27[<0;10;5M\27[<0;10;5m",
  ["1000h\27[?1015"] = "\27[32;10;5M\27[35;10;5M",
} do
  passes(("a click in mode %q"):format(modes), function()
    p.does { p.say("\27[?" .. modes .. "h"), p.loop(0, { p.echo }) }
    screen.click(5, 10)
    serial.expect(reports)
    expect.equal(#serial.text(), #modes + 4 + #reports)
  end)
end

fails("a click with the mouse turned off", { "no mouse mode is on" }, function()
  p.does { p.say "\27[?1000h\27[?1000l" }
  screen.click(1, 1)
end)

passes("an analog input starts at 0 V and follows set", function()
  p.does { p.loop(0, { p.await_key, p.report_volts(0) }) }
  serial.send "x"
  serial.expect "\0"
  analog.knob:set(2.5)
  serial.send "x"
  serial.expect "\128"
end)

passes("globals are read by their symbols", function()
  wait(1)
  expect.equal(firmware.read "large", 0x01020304)
  expect.equal(firmware.read "below_zero", 0xfffe)
  expect.equal(firmware.read("below_zero", { signed = true }), -2)
  expect.equal(firmware.bytes "large", "\4\3\2\1")
  expect.that(not firmware.is_halted())
end)

passes("memory is measured, and may be bounded", function()
  wait(1)
  local memory = firmware.memory()
  expect.equal(memory.ram + memory.stack + memory.spare, 2048)
  expect.near(memory.ram, 715, 15)
  firmware.expect_memory(memory)
end)

for bound, change in pairs { flash = -1, ram = -1, stack = -1, spare = 1 } do
  fails("a bound on " .. bound .. " holds to the byte", { "bytes of", "peak stack" }, function()
    wait(1)
    firmware.expect_memory { [bound] = firmware.memory()[bound] + change }
  end)
end

fails("a fault fails the scenario, and says where", { "fault     restart", "puppet.c:", '"restart"' }, function()
  p.does { p.say "ready\n", p.pause(20), p.restart }
  serial.expect "ready"
  pcall(wait, 100)
end)

passes("an allowed fault does not", { allow = { "restart" } }, function()
  p.does { p.say "ready\n", p.pause(20), p.restart }
  serial.expect "ready"
  serial.expect "ready"
end)

fails("a failure tells its line, the last events and where the firmware is", {
  "devices.lua:",
  'closest   row 1: "Score : 4"',
  'serial in   "j"',
  "buzzer main 110 Hz for",
  "firmware  waiting in await_bits (",
}, function()
  p.does { p.await_key, p.say "Score : 4", p.tone(110, 600), p.await_key }
  serial.send "j"
  screen.expect "Score : 3"
end)

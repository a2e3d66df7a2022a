-- Buttons, and the warnings about wiring.
local p = require "puppet"
local passes, fails = p.passes, p.fails

passes("a press is held until it is read, then 80 ms more", function()
  p.does { p.pause(700), p.await_down "one", p.await_up "one", p.say "up\n" }
  expect.equal(button.one:press().at, 0)
  expect.near(now(), 780, 1)
  serial.expect "up"
end)

fails("a press that is never read fails", { 'button "one" within 5 s', "never read D2" }, function()
  p.does { p.await_down "far" }
  button.one:press()
end)

passes("a press with a hold is as long as asked, read or not", function()
  button.one:press { hold = "300ms" }
  expect.near(now(), 300, 0.01)
end)

passes("a press waits until the last release, of any button, is 80 ms old", function()
  button.one:press { hold = 10 }
  expect.near(button[2]:press({ hold = 10 }).at, 90, 0.01)
end)

passes("settle replaces both 80 ms", function()
  p.does { p.loop(0, { p.await_down "quick", p.await_up "quick" }) }
  button.quick:press()
  button.quick:press()
  expect.near(now(), 30, 1)
end)

passes("firmware that polls slowly sees every press and every release", function()
  p.does { p.loop(0, { p.await_down("one", 500), p.say "x", p.pause(500), p.await_up("one", 500) }) }
  for _ = 1, 4 do
    button.one:press()
  end
  expect.equal(serial.text(), "xxxx")
end)

fails("firmware that stops polling fails the next press", { "not read the previous release" }, function()
  p.does { p.await_down "one" }
  button.one:press()
  button.one:press()
end)

passes("a button that is no longer polled does not hold up another", function()
  p.does { p.await_down "far", p.await_down "one" }
  button.far:press()
  expect.near(button.one:press().at, 160, 1)
end)

passes("an unread release does not hold up a button that has an interrupt", function()
  p.does { p.await_down "far", p.interrupt_on "falling" }
  button.far:press()
  expect.near(button.one:press().at, 160, 1)
  expect.equal(firmware.read "edges", 1)
end)

for _, edge in ipairs { "falling", "rising" } do
  passes("an interrupt on the " .. edge .. " edge reads a press", function()
    p.does { p.interrupt_on(edge) }
    wait(1)
    expect.that(button.one:has_interrupt() and not button.far:has_interrupt())
    button.one:press()
    button.one:press()
    expect.equal(firmware.read "edges", 2)
  end)
end

passes("a bouncing press makes more edges, all within its time", function()
  p.does { p.interrupt_on "falling" }
  wait(1)
  button.one:down { bounce = "5ms" }
  wait(5.1)
  local edges = firmware.read "edges"
  wait(100)
  expect.that(edges > 3 and firmware.read "edges" == edges)
end)

passes("firmware that leaves at the first contact of a bounce has read the press", function()
  p.does { p.loop(0, { p.await_down "one", p.say "x", p.pause(2000) }) }
  wait(1)
  button.one:press { bounce = "5ms" }
  expect.near(now(), 86, 1)
  wait "3s"
  expect.equal(serial.text(), "x")
end)

passes("down and up take no time, and await_poll waits for the next read", function()
  p.does { p.loop(0, { p.await_up "one", p.pause(100) }) }
  expect.that(button.one:last_read() == nil)
  wait(50)
  local before = now()
  button.one:down()
  button.one:up()
  expect.equal(now(), before)
  expect.near(button.one:await_poll().at, 100, 1)
  expect.near(button.one:await_poll().at, 200, 1)
  expect.near(button.one:last_read(), now(), 0.01)
end)

passes("a button on a ladder is read by the ADC", function()
  p.does { p.pause(200), p.report_volts(2), p.pause(200), p.report_volts(2) }
  button.ladder:press()
  expect.near(now(), 280, 1)
  wait(200)
  expect.equal({ serial.text():byte(1, 2) }, { 64, 255 })
end)

passes("parts are listed in sorted order, and know their place in the file", function()
  wait(1)
  local names = {}
  for name, part in pairs(button) do
    names[#names + 1] = name .. "=" .. part.index
  end
  expect.equal(names, { "2=2", "far=4", "ladder=5", "one=1", "quick=3" })
  expect.that(button[2] == button["2"] and button[2.0] == button[2])
end)

passes("an output driven against a button", { 'D2 is an output, driven against the pressed button "one"' }, function()
  p.does { p.drive_button_high }
  button.one:press { hold = 10 }
  expect.that(true)
end)

fails("an LED on an input", { 'warning: LED "idle" is on D13, which was never made an output' }, function()
  p.does { p.on "idle" }
  led.idle:expect_on { within = 100 }
end)

passes("sound wiring gives no warning", { "!warning" }, function()
  p.does { p.await_down "one", p.on "red" }
  button.one:press()
  led.red:expect_on()
end)

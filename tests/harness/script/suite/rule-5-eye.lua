-- Rule 5: LEDs are seen as an eye sees them.
local p = require "puppet"
local passes, fails = p.passes, p.fails

passes("PWM is one steady flash, and duty sees through it", function()
  p.does { p.dim(64), p.pause(1000), p.dim(0) }
  led.blue:expect_on()
  for _ = 1, 20 do
    wait(0.7)
    expect.that(led.blue:is_on())
  end
  led.blue:expect_steady(300)
  expect.near(led.blue:duty(500), 0.25, 0.005)
  expect.equal(#led.blue:flashes(), 0)
  led.blue:expect_off()
  expect.equal(#led.blue:flashes(), 1)
  expect.near(led.blue:flashes()[1].duration, 1000, 4)
end)

fails("PWM is never off", { "it has been on since" }, function()
  p.does { p.dim(1) }
  wait(10)
  led.blue:expect_off { within = 200 }
end)

passes("a gap of 19 ms is bridged, and one of 21 ms is not", function()
  p.does { p.flash("red", 50, 19), p.flash("red", 50, 21), p.flash("red", 50) }
  wait(55)
  expect.that(led.red:is_on(), "on in the gap")
  local flashes = watch { count = 2 }
  expect.near(flashes[1].duration, 119, 0.1)
  expect.near(flashes[2].duration, 50, 0.1)
  expect.equal(led.red:flashes(), flashes)
  expect.equal(led.red:flashes { since = 100 }, { flashes[2] })
end)

passes("light under 1 ms is nothing, but for duty", function()
  p.does { p.loop(0, { p.flash("red", 0.9, 30) }) }
  led.red:expect_steady(200)
  expect.that(not wait(200, function()
    return led.red:is_on()
  end))
  led.red:expect_off { within = 30 }
  expect.equal(led.red:flashes(), {})
  expect.near(led.red:duty(309), 0.029, 0.002)
end)

fails("light under 1 ms is not on", { "an eye does not see" }, function()
  p.does { p.flash("red", 0.9) }
  led.red:expect_on { within = 100 }
end)

passes("light of just over 1 ms is a flash", function()
  p.does { p.flash("red", 1.1) }
  led.red:expect_on()
  watch { count = 1 }
end)

passes("is_on is right just after a change", function()
  p.does { p.on "red", p.say "on\n", p.pause(100), p.off "red", p.say "off\n" }
  serial.expect "on"
  expect.that(led.red:is_on())
  serial.expect "off"
  expect.that(not led.red:is_on())
end)

local function overlapping(milliseconds)
  p.does { p.on "red", p.pause(50), p.on "green", p.pause(milliseconds), p.off "red", p.flash("green", 50) }
end

passes("an overlap under 1 ms is nothing", function()
  overlapping(0.9)
  local flashes = watch { count = 2 }
  expect.equal({ flashes[1].name, flashes[2].name }, { "red", "green" })
end)

fails("a longer overlap makes neither flash a single one", { "2 more did not count" }, function()
  overlapping(1.1)
  watch { count = 1, within = 500 }
end)

passes("an LED that is not watched overlaps nothing", function()
  p.does { p.on "blue", p.flash("red", 50, 50), p.flash("green", 50) }
  expect.equal(watch({ count = 2, leds = { "green", led.red } })[1].name, "red")
end)

passes("a flash has the tone that sounded with it, or none", function()
  p.does { p.on "red", p.tone(415, 100), p.off "red", p.flash("green", 100) }
  local flashes = watch { count = 2 }
  expect.near(flashes[1].hz, 415, 1)
  expect.that(flashes[2].hz == nil)
end)

local opening = p.loop(3, { p.flash("blue", 30, 30) })
local series = p.flash("red", 100, 100) .. p.flash("green", 100)

passes("quiet gives the last flashes before the dark", function()
  p.does { opening, series }
  local flashes = watch { count = 2, quiet = "6s" }
  expect.equal({ flashes[1].name, flashes[2].name }, { "red", "green" })
  expect.near(now(), 6480, 1)
end)

passes("ready gives the last flashes before a read of the buttons", function()
  p.does { p.await_up "one", opening, p.read_other_port, series, p.pause(300), p.await_down "one" }
  local flashes = watch { count = 2, ready = "poll" }
  expect.equal({ flashes[1].name, flashes[2].name }, { "red", "green" })
  expect.near(now(), 780, 1)
end)

fails("ready fails when the buttons are never read", { "to read a button within 1 s" }, function()
  p.does { series }
  watch { count = 2, ready = "poll", within = "1s" }
end)

fails("quiet does not excuse too few flashes", { "2 seen: red, green" }, function()
  p.does { series }
  watch { count = 3, quiet = 200, within = "1s" }
end)

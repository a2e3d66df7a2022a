-- Rule 1: a check looks at the answer to the latest stimulus.
local p = require "puppet"
local passes, fails = p.passes, p.fails

local stimuli = {
  press = function()
    button.one:press { hold = 30 }
  end,
  down = function()
    button.one:down()
  end,
  send = function()
    serial.send "x"
  end,
  click = function()
    screen.click(1, 1)
  end,
  set = function()
    analog.knob:set(1)
  end,
}

for name, stimulate in pairs(stimuli) do
  fails("text from before " .. name .. " does not count", { "did appear earlier", "latest stimulus" }, function()
    p.does { p.say "\27[?1000hready\n" }
    wait(50)
    stimulate()
    serial.expect("ready", { within = 100 })
  end)
end

fails("text from before a power cycle does not count", { "the power cycle" }, function()
  p.does { p.say "ready\n" }
  wait(50)
  p.does {}
  power.cycle()
  serial.expect("ready", { within = 100 })
end)

passes("neither a wait nor a release hides an answer", function()
  p.does { p.await_down "one", p.say "down\n" }
  button.one:down()
  wait(100)
  button.one:up()
  serial.expect "down"
end)

passes("what began during the stimulus counts", function()
  p.does { p.await_down "one", p.say "yes\n", p.on "red", p.tone(440, 50), p.off "red" }
  button.one:press { hold = 300 }
  local after = now()
  serial.expect "yes"
  screen.expect "yes"
  buzzer.main:expect_tone(440)
  expect.equal(watch({ count = 1 })[1].name, "red")
  expect.equal(now(), after)
end)

fails("text that began before the stimulus does not count, though it ends after", { "earlier" }, function()
  p.does { p.say "rea", p.await_key, p.say "dy\n" }
  wait(5)
  serial.send "x"
  serial.expect("ready", { within = 100 })
end)

fails("what came while a press waited for the last release does not count", { "earlier" }, function()
  p.does { p.await_down "one", p.await_up "one", p.say "late\n", p.await_down "one" }
  button.one:press()
  button.one:press()
  serial.expect("late", { within = 100 })
end)

passes("since reaches back, past a stimulus and past a match", function()
  p.does { p.say "ready\n", p.tone(440, 50), p.flash("red", 30) }
  local first = serial.expect "ready"
  wait(200)
  serial.send "x"
  expect.equal(serial.expect("ready", { since = first.at }), first)
  screen.expect("ready", { since = 0 })
  buzzer.main:expect_tone(440, { since = "0s" })
  watch { count = 1, since = now() - 1000 }
  expect.near(led.red:expect_on({ since = 0 }).at, 51, 1)
end)

fails("since also narrows", { "before `since` (0.020 s)" }, function()
  p.does { p.say "ready\n" }
  serial.expect("ready", { since = 20, within = 100 })
end)

passes("two matches find two texts, on one line too", function()
  p.does { p.say "ok ok\n" }
  expect.that(serial.expect("ok").at < serial.expect("ok").at)
end)

fails("one text is not matched twice", { "the previous match" }, function()
  p.does { p.say "ok\n" }
  serial.expect "ok"
  serial.expect("ok", { within = 100 })
end)

fails("texts match in their order", { "the previous match" }, function()
  p.does { p.say "first second\n" }
  serial.match "sec.nd"
  serial.expect("first", { within = 100 })
end)

passes("the screen may be checked twice and in any order", function()
  p.does { p.say "first second" }
  screen.expect "second"
  screen.expect "first"
  screen.expect "first"
end)

fails("stale screen text does not count", { 'closest   row 1: "ready"', "did appear earlier" }, function()
  p.does { p.say "ready\r\n", p.await_key, p.say "other" }
  wait(50)
  serial.send "x"
  screen.expect("ready", { within = 100 })
end)

fails("scrolling does not make screen text new", { "did appear earlier" }, function()
  p.does { p.say "\27[24Hready", p.await_key, p.say "\r\n\r\n" }
  wait(50)
  serial.send "x"
  screen.expect("ready", { within = 100 })
end)

passes("screen text that is partly new counts", function()
  p.does { p.say "Score : 2", p.await_key, p.say "\b3" }
  wait(50)
  local sent = serial.send "x"
  local match = screen.expect "Score : 3"
  expect.equal({ match.row, match.col }, { 1, 1 })
  expect.near(match.at, sent.at, 1)
end)

fails("screen text that was wiped does not count", { "no longer showing" }, function()
  p.does { p.say "ready\27[2J" }
  screen.expect("ready", { within = 100 })
end)

fails("a tone that began before the stimulus does not count", { "such a tone did appear earlier" }, function()
  p.does { p.sound(440) }
  wait(50)
  serial.send "x"
  buzzer.main:expect_tone(440, { within = 100 })
end)

fails("one tone is not matched twice", { "the previous match" }, function()
  p.does { p.tone(440, 200) }
  buzzer.main:expect_tone(440)
  buzzer.main:expect_tone(440, { within = 500 })
end)

fails("a flash that began before the stimulus does not count", { "did appear earlier" }, function()
  p.does { p.flash("red", 100) }
  wait(50)
  serial.send "x"
  watch { count = 1, within = 500 }
end)

passes("each watch goes on from the last", function()
  p.does { p.flash("red", 30, 30), p.flash("green", 30, 30), p.flash("blue", 30, 30) }
  wait(500)
  expect.equal(watch({ count = 2 })[2].name, "green")
  expect.equal(watch({ count = 1 })[1].name, "blue")
end)

passes("an LED's state is judged from now, however old", function()
  p.does { p.on "red" }
  wait(50)
  serial.send "x"
  local asked = now()
  expect.equal(led.red:expect_on().at, asked)
  expect.equal(led.green:expect_off().at, asked)
  expect.equal(now(), asked)
end)

fails("a flash that has just ended is not on", { "it was on earlier" }, function()
  p.does { p.flash("red", 50) }
  wait(55)
  led.red:expect_on { within = 100 }
end)

-- Rule 4: a check for absence takes a duration and runs all of it.
local p = require "puppet"
local passes, fails, errs = p.passes, p.fails, p.errs

-- What the firmware must not do, and the check for that.
local absences = {
  serial = { p.say "bad", serial.expect_no, "bad" },
  screen = { p.say "bad", screen.expect_no, "bad" },
  sound = { p.tone(1000, 50), buzzer.main.expect_silence, buzzer.main },
  light = { p.flash("red", 2), led.red.expect_steady, led.red },
}

for name, absence in pairs(absences) do
  local order, check, subject = table.unpack(absence)

  passes("no " .. name .. " takes all its time, and no more", function()
    p.does { p.pause(1005), order }
    check(subject, "1s")
    expect.near(now(), 1000, 0.01)
  end)

  passes("no " .. name .. " takes all its time on halted firmware", function()
    p.does { p.halt }
    check(subject, "1s")
    expect.near(now(), 1000, 0.01)
  end)

  fails(name .. " at the last moment is caught", { "for 1 s", "0.99" }, function()
    p.does { p.pause(997), order }
    check(subject, "1s")
  end)

  errs("no " .. name .. " needs a duration", { "must be a duration" }, function()
    check(subject)
  end)

  errs("no " .. name .. " for no time is no check", { "would check nothing" }, function()
    check(subject, 0)
  end)

  if name ~= "light" then
    fails(name .. " during the stimulus is caught", { "for 100 ms" }, function()
      p.does { p.await_down "one", order }
      button.one:press { hold = 200 }
      check(subject, 100)
    end)

    passes(name .. " from before the stimulus is not held against it", function()
      p.does { order }
      wait(200)
      serial.send "x"
      check(subject, 100)
    end)

    fails(name .. " from before the stimulus counts with since", { "for 100 ms" }, function()
      p.does { order }
      wait(200)
      serial.send "x"
      check(subject, 100, { since = 0 })
    end)
  end
end

passes("a longer number is not the forbidden one, even at the end", function()
  p.does { p.pause(95), p.say "Score : 3", p.pause(8), p.say "0" }
  serial.expect_no("Score : 3", 100)
  screen.expect_no("Score : 3", 100)
end)

passes("what was matched is not held against an absence", function()
  p.does { p.await_down "one", p.say "bad\n", p.tone(440, 50) }
  button.one:press { hold = 200 }
  serial.expect "bad"
  buzzer.main:expect_tone(440)
  buzzer.main:expect_silence(100)
  serial.expect_no("bad", 100)
end)

passes("silence after a wait is judged from now", function()
  p.does { p.tone(440, 50) }
  wait(100)
  buzzer.main:expect_silence(100)
end)

fails("a tone that is still sounding breaks the silence", { "Hz from 0.001 s" }, function()
  p.does { p.sound(440) }
  wait(50)
  serial.send "x"
  buzzer.main:expect_silence(100)
end)

fails("a sound with no pitch breaks the silence", { "a sound at" }, function()
  p.does { p.piezo(1), p.piezo(0), p.pause(3), p.piezo(1) }
  buzzer.piezo:expect_silence(100)
end)

fails("going off at the last moment is a change", { "it went off", "into that time" }, function()
  p.does { p.flash("red", 100) }
  led.red:expect_on()
  led.red:expect_steady(105)
end)

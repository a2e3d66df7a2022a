-- Rule 2: a check waits, gives the time to measure with, and gives up on halted firmware.
local p = require "puppet"
local passes, fails = p.passes, p.fails

-- What the firmware does, and the check that waits for it.
local answers = {
  serial = { p.say "go", serial.expect, "go" },
  regex = { p.say "go", serial.match, "g." },
  screen = { p.say "go", screen.expect, "go" },
  tone = { p.tone(110, 300), buzzer.main.expect_tone, buzzer.main, 110 },
  light = { p.dim(10), led.blue.expect_on, led.blue },
}

local function await(answer, options)
  local arguments = { table.unpack(answer, 3) }
  arguments[#arguments + 1] = options
  return answer[2](table.unpack(arguments))
end

for name, answer in pairs(answers) do
  passes(name .. " is awaited for 5 s", function()
    p.does { p.pause(4950), answer[1] }
    expect.near(await(answer).at, 4953, 4)
    expect.that(now() < 5000)
  end)

  fails(name .. " is awaited no longer", { "within 5 s", "failed at 5.000 s" }, function()
    p.does { p.pause(5010), answer[1] }
    await(answer)
  end)

  passes(name .. " that begins just in time is heard out", function()
    p.does { p.pause(93), answer[1] }
    await(answer, { within = "100ms" })
  end)

  fails(name .. " fails at once on halted firmware", { "failed at 0.0", "halted in main" }, function()
    p.does { p.pause(10), p.halt }
    await(answer, { within = "5min" })
  end)

  passes(name .. " still comes from firmware that then halts", function()
    p.does { answer[1], p.halt }
    await(answer)
  end)
end

for name, call in pairs {
  watch = function()
    watch { count = 1 }
  end,
  press = function()
    button.one:press()
  end,
  await_poll = function()
    button.one:await_poll()
  end,
  expect_off = function()
    led.red:expect_on()
    led.red:expect_off()
  end,
} do
  fails(name .. " fails at once on halted firmware", { "failed at 0.0" }, function()
    p.does { p.on "red", p.pause(10), p.halt }
    call()
  end)
end

passes("an LED that goes off just in time is heard out", function()
  p.does { p.flash("red", 95) }
  local on = led.red:expect_on()
  expect.near(led.red:expect_off({ within = 100 }).at - on.at, 95, 0.1)
end)

fails("an LED that goes off just too late is not", { "to be off within 100 ms" }, function()
  p.does { p.flash("red", 105) }
  led.red:expect_on()
  led.red:expect_off { within = 100 }
end)

passes("a watch gives each flash its own time", function()
  p.does { p.loop(5, { p.flash("red", 80, 80) }) }
  expect.equal(#watch { count = 5, within = 100 }, 5)
end)

fails("a watch fails at the first late flash", { "2 seen: red, red", "failed at 0.340 s" }, function()
  p.does { p.flash("red", 80, 80), p.flash("red", 80, 120), p.flash("red", 80) }
  watch { count = 3, within = 100 }
end)

fails("a scenario ends at its timeout", { "timeout of 2 s", "still at: wait 3 s", timeout = "2s" }, function()
  pcall(wait, "3s")
  expect.that(true)
end)

passes("wait gives the condition's first true value, tried each millisecond", function()
  p.does { p.pause(30), p.say "go" }
  local tries = 0
  local found = wait("1s", function()
    tries = tries + 1
    return serial.text():match "g."
  end)
  expect.equal({ found, tries }, { "go", 32 })
  expect.near(now(), 31, 0.01)
end)

passes("wait gives nil after its time, on halted firmware too", function()
  p.does { p.halt }
  expect.that(wait("1.5s", function()
    return false
  end) == nil)
  expect.near(now(), 1500, 0.01)
  wait "50us"
  expect.near(now(), 1500.05, 0.01)
end)

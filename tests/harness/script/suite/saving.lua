-- Saving the board and putting it back, and the wait for activity.
local p = require "puppet"
local passes, fails, errs = p.passes, p.fails, p.errs

local function answers(key, text)
  return { p.await_down(key), p.say(text), p.flash("red", 100) }
end

passes("a restore takes back time, output, lights and buttons, but no variable", function()
  p.does(answers("one", "pressed"))
  wait(10)
  local saved, saved_at, tries = save_board(), now(), 0
  for _ = 1, 3 do
    button.one:down()
    serial.expect "pressed"
    wait(200)
    expect.equal({ #led.red:flashes(), serial.text() }, { 1, "pressed" })
    tries = tries + 1
    restore_board(saved)
    expect.equal({ now(), #led.red:flashes(), serial.text(), screen.text() }, { saved_at, 0, "", "" })
  end
  serial.expect_no("pressed", 100)
  expect.equal(tries, 3)
end)

passes("a save from another branch brings that branch back, with its text of the same length", function()
  p.does { p.await_key, p.say "x", p.report_volts(0) }
  wait(10)
  local start, ends = save_board(), {}
  for _, volts in ipairs { 1.27, 1.29 } do
    restore_board(start)
    analog.knob:set(volts)
    serial.send "k"
    wait(20)
    ends[#ends + 1] = { saved = save_board(), text = serial.text() }
  end
  expect.that(ends[1].text ~= ends[2].text and #ends[1].text == #ends[2].text)
  restore_board(ends[1].saved)
  expect.equal(serial.text(), ends[1].text)
  serial.expect "x"
end)

fails("text that was matched before the save stays matched", { 'to have "once"' }, function()
  p.does { p.say "once " }
  serial.expect "once"
  restore_board(save_board())
  serial.expect("once", { within = 50 })
end)

fails("a failure tells only of the run that led to it", { "!pressed", '!button one' }, function()
  p.does(answers("one", "pressed"))
  wait(10)
  local saved = save_board()
  button.one:press()
  wait(200)
  restore_board(saved)
  led.red:expect_on { within = 50 }
end)

passes("a list keeps its items when they are taken back", function()
  p.does { p.pause(10), p.save(3, 7), p.loop(6, { p.flash("red", 30, 30) }) }
  wait(1)
  local saved = save_board()
  wait(500)
  local writes, flashes = eeprom.writes(), wait(1, function() return led.red:flashes() end)
  restore_board(saved)
  expect.equal({ #eeprom.writes(), writes[1].value, #flashes, flashes[1].name }, { 0, 7, 6, "red" })
end)

fails("time that was taken back counts for the timeout", { "its timeout of 1 s", timeout = "1s" }, function()
  local saved = save_board()
  while true do
    wait(300)
    restore_board(saved)
  end
end)

passes("a warning is not taken back", { "warning: ", "is no answer to that" }, function()
  p.does(answers("one", "pressed"))
  wait(10)
  local saved = save_board()
  button.one:down()
  wait(50)
  button.one:up()
  serial.expect "pressed"
  restore_board(saved)
end)

for bound, change in pairs { stack = -1, spare = 1 } do
  fails("a bound on " .. bound .. " covers a try that was taken back", { "bytes of" }, function()
    local saved = save_board()
    wait(10)
    local used = firmware.memory()
    restore_board(saved)
    firmware.expect_memory { [bound] = used[bound] + change }
  end)
end

passes("printed text is kept, once and in order", { "log: before\nin try\nafter\n" }, function()
  print "before"
  local saved = save_board()
  wait(1)
  print "in try"
  restore_board(saved)
  print "after"
  expect.that(true)
end)

passes("time has passed though all of it was taken back", function()
  p.does { p.say "Ready" }
  local saved = save_board()
  serial.expect "Ready"
  restore_board(saved)
end)

errs("a restore is no time passing", { "no time passed" }, function()
  restore_board(save_board())
  expect.that(true)
end)

errs("a standing check forbids a restore", { "saving.lua:", "keeps watching it" }, function()
  local saved = save_board()
  never.text "wrong"
  restore_board(saved)
end)

errs("a condition cannot restore", { "in a condition" }, function()
  local saved = save_board()
  wait(5, function() restore_board(saved) end)
end)

errs("only a save can be restored", { "must be what save_board gave" }, function()
  restore_board {}
end)

errs("saves count as the script's memory", { "--max-lua-bytes" }, function()
  local saves = {}
  while true do
    wait(1)
    saves[#saves + 1] = save_board()
  end
end)

passes("a wait for activity ends at a change of its LEDs, a read of its buttons, or its time", function()
  p.does { p.pause(20), p.on "green", p.pause(20), p.on "red", p.pause(20), p.await_down "one" }
  expect.equal(wait_for_activity("1s", { leds = { "red" }, buttons = { button.one } }), true)
  expect.near(now(), 41, 2)
  expect.equal(wait_for_activity("1s", { leds = { led.red }, buttons = { "one" } }), true)
  expect.near(now(), 61, 2)
  expect.equal(wait_for_activity(100, { leds = { "red", "green" } }), false)
  expect.near(now(), 161, 2)
end)

errs("a wait for activity needs a part", { "no `leds` and no `buttons`" }, function()
  wait_for_activity(10, {})
end)

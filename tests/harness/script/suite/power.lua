-- The EEPROM, power cycles and sweeps of power cuts.
local p = require "puppet"
local passes, fails, errs = p.passes, p.fails, p.errs

passes("the EEPROM starts blank, and lists only the firmware's writes", function()
  p.does { p.pause(10), p.save(3, 7) }
  expect.equal(eeprom.read(0, 2), "\255\255")
  eeprom.write(2, "\1")
  wait(20)
  expect.equal(eeprom.read(2, 2), "\1\7")
  local writes = eeprom.writes()
  expect.equal({ #writes, writes[1].addr, writes[1].value }, { 1, 3, 7 })
  expect.near(writes[1].at, 10, 1)
end)

for _, name in ipairs { "cycle", "reset" } do
  passes(name .. " clears the screen; time, output, EEPROM and held buttons go on", function()
    p.does { p.await_down "one", p.save(0, 9), p.say "held" }
    button.one:down()
    screen.expect "held"
    local before = now()
    expect.equal(power[name]().at, before)
    expect.equal({ screen.text(), eeprom.read(0, 1) }, { "", "\9" })
    screen.expect "held"
    expect.equal(serial.text(), "heldheld")
  end)
end

local function save_by_key()
  serial.send "s"
end

local naive_save = { p.await_key, p.save(0, 2), p.save(1, 2) }

fails("a sweep catches a naive save", { "during EEPROM write 1 of the save (address 0)", power_cuts = true }, function()
  p.does(naive_save)
  eeprom.write(0, "\1\1")
  power.cut_during(save_by_key)
  local kept = eeprom.read(0, 2)
  expect.that(kept == "\1\1" or kept == "\2\2")
end)

passes("each cut leaves the writes before it, and no later one", { "log: 2\tafter", power_cuts = true }, function()
  p.does(naive_save)
  eeprom.write(0, "\1\1")
  local cut = power.cut_during(save_by_key)
  print(cut.write, cut.phase)
  local begun = cut.interrupted and cut.write - (cut.phase == "before" and 1 or 0) or 2
  expect.equal(#eeprom.writes(), begun)
  for address = 0, 1 do
    if cut.phase ~= "during" or address ~= cut.addr then
      expect.equal(eeprom.read(address, 1), address < begun and "\2" or "\1")
    end
  end
end)

passes("a cut leaves the function, through pcall, and lets go of a press", { power_cuts = true }, function()
  p.does { p.await_down "one", p.save(0, 2), p.pause(10), p.say "saved\n" }
  local reached_end = false
  local cut = power.cut_during(function()
    pcall(coroutine.wrap(function()
      button.one:press()
    end))
    reached_end = true
  end)
  expect.equal(reached_end, not cut.interrupted)
  serial.expect_no("saved", 100)
end)

fails("a failure during the save stands", { "never", power_cuts = true }, function()
  p.does(naive_save)
  power.cut_during(function()
    save_by_key()
    serial.expect "never"
  end)
end)

errs("a sweep that met no write", { "met no EEPROM write", power_cuts = true }, function()
  power.cut_during(save_by_key)
  expect.that(true)
end)

errs("a sweep that marks no save", { "never calls power.cut_during", power_cuts = true }, function()
  wait(1)
  expect.that(true)
end)

errs("a sweep that checks nothing afterwards", { "checks nothing after", power_cuts = true }, function()
  p.does(naive_save)
  expect.that(true)
  power.cut_during(save_by_key)
end)

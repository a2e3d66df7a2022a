local tell = require "controller"

-- The lowest and the highest of some readings, out of 255.
local function extremes(channel, count, pause)
  local lowest, highest = 255, 0
  for _ = 1, count do
    local value = tonumber(tell("a" .. channel), 16)
    lowest, highest = math.min(lowest, value), math.max(highest, value)
    wait(pause)
  end
  return lowest, highest
end

scenario("a microphone swings around half the supply, and a loud sound is clipped", function()
  tell("a0", "80")
  microphone.clap:set { amplitude = 1, frequency = 20 }
  local lowest, highest = extremes(0, 40, 0.5)
  expect.near(lowest, 1.5 / 5 * 256, 2)
  expect.near(highest, 3.5 / 5 * 256, 2)
  microphone.clap:set { amplitude = 5 }
  expect.equal({ extremes(0, 40, 0.5) }, { 0, 255 })
  microphone.clap:set { amplitude = 0 }
  tell("a0", "80")
end)

scenario("a sound sensor's comparator pulses at the peaks of a loud sound", function()
  microphone.clap:set { amplitude = 0.4, frequency = 1000 }
  pin.loud:expect_low()
  pin.loud:expect_steady(20)
  microphone.clap:set { amplitude = 1 }
  local wave = pin.loud:measure(50)
  expect.near(wave.hz, 1000, 0.1)
  expect.near(wave.duty, 1 / 3, 0.03)
end)

scenario("a pulse sensor has one peak for each beat", function()
  tell("a1", "80")
  pulse_sensor.finger:set(120)
  local rises, was_high = {}, false
  for _ = 1, 150 do
    local is_high = tonumber(tell "a1", 16) > 150
    rises[#rises + 1] = is_high and not was_high and now() or nil
    was_high = is_high
    wait(7)
  end
  expect.equal(#rises, 3)
  expect.near(rises[3] - rises[1], 1000, 10)
end)

scenario("a heart that speeds up in small steps gains no beats", function()
  local began = now()
  local rises, was_high = {}, false
  while now() - began < 1700 do
    pulse_sensor.finger:set(now() - began < 750 and 60 or 120)
    local is_high = tonumber(tell "a1", 16) > 150
    rises[#rises + 1] = is_high and not was_high and now() or nil
    was_high = is_high
    wait(7)
  end
  expect.equal(#rises, 3)
  expect.near(rises[2] - rises[1], 750 + 250 / 2 - 20, 20)
  expect.near(rises[3] - rises[2], 500, 15)
end)

scenario("a sound keeps its pitch while it grows louder", function()
  local began = now()
  for step = 0, 99 do
    microphone.clap:set { amplitude = 1 + step / 100, frequency = 100 }
    wait(1)
  end
  expect.equal(pin.loud:count { since = began }, 10)
end)

scenario("a rotary dial breaks its contact once for each unit, and ten times for a 0", function()
  tell("p5", "00")
  tell("p6", "01")
  local began = now()
  rotary_dial.phone:set { digit = 3 }
  rotary_dial.phone:set { digit = 0 }
  tell("p6", "00")
  pin.pulse:expect_pulse(60)
  pin.dial:expect_high()
  expect.equal(pin.pulse:count { since = began }, 3)
  rotary_dial.phone:expect { dialling = false }
  expect.equal(pin.pulse:count { since = began }, 13)
end)

scenario("no output is overloaded by a pull-up, by 100 Ω, or while no current flows", function()
  tell("p7", "00")
  tell "d7 0"
  tell "d8 0"
  tell "d9 1"
end)

scenario("10 Ω [warned: D7 is an output that drives about 143 mA through resistor]", function()
  tell("d7 1", "")
end)

scenario("two in series [warned: D9 is an output that drives about 42 mA]", function()
  tell("d9 0", "")
end)

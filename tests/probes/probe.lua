-- Judges whichever probe --firmware names.
local ranges = require "ranges"

scenario("the probe's value is in range", { allow = { "watchdog" } }, function()
  local printed = serial.match [[(\w+)=(-?\d+)\n]]
  local least, most = table.unpack(ranges[printed[1]])
  expect.near(tonumber(printed[2]), (least + most) / 2, (most - least) / 2, printed[1])
end)

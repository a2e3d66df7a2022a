local cases = require "cases"
local passes, fails, order = cases.passes, cases.fails, cases.order

local function miss_text()
  serial.expect("never", { within = "1s" })
end

local function miss_lamp()
  led.lamp:expect_on { within = "1s" }
end

for kind, command in pairs { hardware = "t", software = "T" } do
  fails("a wrong address, by " .. kind, { "address 0x3f on A4", "board has 0x27" }, function()
    order(command, 0x3f)
    miss_text()
  end)

  fails("the right address, by " .. kind, {}, function()
    order(command, 0x27)
    miss_text()
  end)
end

fails("a press after a failed assert", { "has called abort()" }, function()
  order "A"
  button.key:press()
end)

fails("a scan of the bus", {}, function()
  order "S"
  miss_text()
end)

fails("a scan, and then a wrong address", { "address 0x68 on" }, function()
  order "S"
  order("t", 0x68)
  miss_text()
end)

fails("a driver that tries one address and goes on with the other", {}, function()
  for _, address in ipairs { 0x3f, 0x27, 0x27 } do
    order("t", address)
  end
  miss_text()
end)

fails("a press that a slow debouncer read once", { "only once", "`hold`", "!settle" }, function()
  order("b", 2)
  wait(450)
  button.key:press()
  miss_lamp()
end)

passes("the longer hold that is advised", {}, function()
  order("b", 2)
  button.key:press { hold = "250ms" }
  miss_lamp()
end)

fails("a press that was read once, and answered", {}, function()
  order("b", 1)
  wait(450)
  button.key:press()
  miss_text()
end)

fails("a press that was read once by firmware that never looks again", {}, function()
  order("u", 2)
  serial.send "Pr\2"
  button.key:press()
  miss_text()
end)

fails("a press that was read often", {}, function()
  order("q", 2)
  button.key:press()
  miss_text()
end)

fails("a hold between two reads", { "did not read it", "longer `hold`" }, function()
  order("b", 1)
  wait(450)
  button.key:press { hold = 10 }
  miss_lamp()
end)

fails("down and up between two reads", { "between down() and up()", "!hold" }, function()
  order("b", 1)
  wait(450)
  button.key:down()
  button.key:up()
  miss_lamp()
end)

fails("a short hold on firmware that never polls", {}, function()
  button.key:press { hold = 10 }
  miss_text()
end)

for _, keys in ipairs { "11", "12" } do
  fails("a lost key in " .. keys, { "may have been lost", "settle", "!hold" }, function()
    order "s"
    keypad.pad:type(keys)
    serial.expect(keys, { since = 0, within = "1s" })
  end)
end

passes("a slow scanner that wants two idle looks loses no key", {}, function()
  order "Y"
  keypad.pad:type "112"
  serial.expect("112", { since = 0 })
end)

fails("a repeated key that arrived", {}, function()
  order "k"
  keypad.pad:type "11"
  miss_text()
end)

fails("a press that changes nothing", { "D10 has the same level whether or not" }, function()
  order("q", 10)
  button.raised:press()
  miss_lamp()
end)

fails("an interrupt with no sei", { "sei()" }, function()
  order "n"
  button.key:press { hold = 10 }
  miss_text()
end)

fails("an output on another pin", { "drives D9", "D8 of led.lamp" }, function()
  order("h", 9)
  miss_lamp()
end)

fails("a spare output beside the right one", {}, function()
  order("h", 9)
  order("l", 8)
  miss_lamp()
end)

fails("a spare output, and a check of something else", {}, function()
  order("h", 9)
  miss_text()
end)

fails("an input on another pin", { "reads D9", "D2 of button.key" }, function()
  order("q", 9)
  wait(450)
  button.key:press { hold = 100 }
  miss_lamp()
end)

fails("an analog input on another pin", { "samples A3", "A1 of potentiometer.knob" }, function()
  potentiometer.knob:set(0.5)
  order("a", 3)
  miss_text()
end)

fails("a spare analog input beside the right one", {}, function()
  potentiometer.knob:set(0.5)
  order("a", 3)
  order("a", 1)
  miss_text()
end)

passes("a button on an expander is held until the firmware reads that", {}, function()
  order "x"
  button.far:press()
  expect.near(now(), 231, 2)
  miss_lamp()
end)

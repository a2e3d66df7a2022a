local tell = require "controller"

scenario("a bare thermistor, a flame sensor and a tilt switch", function()
  tell("a0", "40")
  tell("a1", "FF")
  tell("p2", "01")
  photoresistor.fire:set(5000)
  tell("p2", "00")
  tell("p3", "01")
  switch.tilt:set(true)
  wait(2)
  tell("p3", "00")
end)

scenario("sound, heartbeats and a telephone's dial", function()
  tell("a2", "80")
  tell("a3", "80")
  tell("p6", "00")
  tell("p7", "01")
  rotary_dial.phone:set { digit = 1 }
  wait(2)
  tell("p7", "00")
end)

scenario("Wokwi's SH1107 starts at column 96", function()
  tell "w3c 00 af 00 16"
  tell "w3c 40 01"
  sh1107.grove:expect("#.", { x = 0, y = 0 })
end)

scenario("an ST7789 and e-paper hear their pins", function()
  tell "d5 0"
  tell "s0 11"
  wait(6)
  tell "s0 29 20"
  st7789.square:expect_colour(0, 0, "white")
  tell("p8", "01")
end)

-- A teacher's suite for the pedestrian crossing, by which `mutate` and `--find-wiring` are timed.

local function ask_to_cross()
  wait "5s"
  button.request:press { hold = "200ms" }
end

scenario("cars have green until someone asks", { points = 2 }, function()
  wait "200ms"
  led.car_green:expect_on { within = 0 }
  led.walk_red:expect_on { within = 0 }
  led.car_red:expect_off { within = 0 }
  led.car_yellow:expect_off { within = 0 }
  led.walk_green:expect_off { within = 0 }
  led.car_green:expect_steady "10s"
end)

scenario("a request stops the cars", { points = 2 }, function()
  ask_to_cross()
  led.car_yellow:expect_on { within = "300ms" }
  led.car_green:expect_off { within = "100ms" }
  led.car_yellow:expect_steady "1500ms"
  led.car_red:expect_on { within = "1s" }
  led.car_yellow:expect_off { within = "100ms" }
  led.walk_green:expect_on { within = "1500ms" }
  led.walk_red:expect_off { within = "100ms" }
end)

scenario("five seconds are counted down", { points = 2 }, function()
  ask_to_cross()
  serial.expect("Crossing 1", { within = "4s" })
  for left = 5, 1, -1 do
    serial.expect("Left: " .. left, { within = "1200ms" })
  end
  buzzer.main:expect_tone(880)
end)

scenario("the walk light blinks three times, and cars go again", { points = 2 }, function()
  ask_to_cross()
  led.walk_green:expect_on { within = "4s" }
  led.walk_green:expect_steady "4500ms"
  for _ = 1, 3 do
    led.walk_green:expect_off { within = "700ms" }
    led.walk_green:expect_on { within = "400ms" }
  end
  led.walk_red:expect_on { within = "400ms" }
  led.car_green:expect_on { within = "1500ms" }
  led.car_green:expect_steady "6s"
end)

scenario("the night button turns a blinking yellow on and off", { points = 2 }, function()
  wait "1s"
  button.night:press { hold = "200ms" }
  led.car_green:expect_off { within = "100ms" }
  for _ = 1, 2 do
    led.car_yellow:expect_off { within = "600ms" }
    led.car_yellow:expect_on { within = "600ms" }
  end
  button.night:press { hold = "200ms" }
  led.car_green:expect_on { within = "100ms" }
  led.car_green:expect_steady "1s"
end)

scenario("a key sends one NEC frame, which takes 68 ms", function()
  wait "10ms"
  local pressed = ir_receiver.remote:press "power"
  expect.near(now() - pressed.at, 68, 0.1)
  serial.expect "BA45FF00"
  serial.expect_no("repeat", "300ms")
  ir_receiver.remote:press(7)
  ir_receiver.remote:press(7)
  serial.expect "BD42FF00"
end)

scenario("a key that is held repeats every 108 ms", function()
  wait "10ms"
  ir_receiver.remote:send(0x12, { address = 0xbeef, hold = "250ms" })
  serial.expect "ED12BEEF"
  local first = serial.expect "repeat"
  expect.near(serial.expect "repeat".at - first.at, 108, 0.1)
  serial.expect_no("repeat", "300ms")
end)

scenario("keys that are pressed at once take turns", function()
  wait "10ms"
  for _, key in ipairs { "plus", "minus" } do
    ir_receiver.remote:set { [key] = true }
    ir_receiver.remote:set { [key] = false }
  end
  serial.expect "BF40FF00"
  serial.expect "E619FF00"
end)

scenario("a key that the remote lacks [error: no key \"mute\"; it has power]", function()
  ir_receiver.remote:press "mute"
end)

scenario("a command of nine bits [error: from 0 to 0xff]", function()
  ir_receiver.remote:send(256)
end)

scenario("the knob turns by detents, either way, and its switch is a button", function()
  wait "10ms"
  local turned = rotary_encoder.knob:turn(3)
  expect.near(now() - turned.at, 120, 0.1)
  serial.expect "at 3"
  rotary_encoder.knob:turn(-5)
  serial.expect "at -2"
  rotary_encoder.knob:set(1)
  serial.expect "at 1"
  serial.expect_no("at", "200ms", { since = now() })
  button.knob:press()
  serial.expect "pushed"
end)

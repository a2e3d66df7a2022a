local player = require "player"

scenario("the bonus tune has three parts and two voices, with the LEDs in step", function()
  player.start(5)
  local began = serial.expect("aproveite a música").at
  serial.expect("Jogar de novo?", { within = "20s" })
  local melody = buzzer.main:tones { since = began }
  local bass = buzzer.second:tones { since = began }
  expect.that(#melody >= 24, "the tune has two dozen notes at least")
  expect.equal(#bass, #melody, "the number of notes of the second voice")

  local flashes = {}
  for _, lamp in pairs(led) do
    local own = lamp:flashes { since = began }
    table.move(own, 1, #own, #flashes + 1, flashes)
  end
  local parts = 1
  for index, note in ipairs(melody) do
    expect.near(bass[index].at, note.at, 15, "the start of the second voice's note, in ms")
    expect.that(bass[index].hz < note.hz * 0.9, "the second voice has a lower pitch of its own")
    local is_lit = false
    for _, flash in ipairs(flashes) do
      is_lit = is_lit or math.abs(flash.at - note.at) < 15
    end
    expect.that(is_lit, ("an LED lights with note %d"):format(index))
    local previous = melody[index - 1]
    if previous and note.at - previous.at - previous.duration > 300 then
      parts = parts + 1
    end
  end
  expect.equal(parts, 3, "the number of parts")
end)

scenario("the bonus level leads to the replay question, with no score", function()
  player.start(5, "buttons")
  serial.expect("Jogar de novo?", { within = "20s" })
  serial.expect_no("Recordes", "100ms", { since = 0 })
  serial.send "1"
  player.await_menu()
end)

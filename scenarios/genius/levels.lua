local player = require "player"

local pitches = { white = 500, red = 350, yellow = 400, blue = 300 }

local function expect_pitch(flash)
  local pitch = pitches[flash.name]
  expect.near(flash.hz or 0, pitch, pitch / 100, "the pitch of " .. flash.name .. ", in Hz")
end

scenario("each button lights its LED and sounds its tone, and the fifth borrows the 3rd", function()
  player.start()
  player.win_levels(4)
  player.watch_level(5)
  for number, name in ipairs { "white", "red", "yellow", "blue", "yellow" } do
    button[number]:press { hold = "200ms" }
    local echo = watch({ count = 1 })[1]
    expect.equal(echo.name, name, "the LED of button " .. number)
    expect_pitch(echo)
  end
end)

scenario("each colour of a level sounds its own pitch", function()
  player.start()
  for level = 1, 6 do
    local digits = {}
    for index, flash in ipairs(player.watch_flashes(level)) do
      expect_pitch(flash)
      digits[index] = player.number_of(flash.name)
    end
    player.enter(digits)
  end
end)

scenario("each level draws a new sequence", function()
  player.start()
  local previous, extensions = "", 0
  for level = 1, 6 do
    local digits = table.concat(player.watch_level(level))
    extensions = extensions + (digits:sub(1, -2) == previous and 1 or 0)
    previous = digits
    serial.send(digits)
  end
  expect.that(extensions < 5, "the levels do not just add a colour to the previous sequence")
end)

scenario("level 30 can be reached, with RAM to spare", { tags = { "long" } }, function()
  player.start()
  player.win_levels(29)
  player.miss_level(30)
  serial.expect "Pontuação: 29"
  expect.equal(player.read_table(), { 29 }, "the table")
  firmware.expect_memory { spare = 256 }
end)

scenario("right, wrong, game over and quitting each have their own sound", function()
  player.start()
  player.enter(player.watch_level(1))
  local moments = { serial.expect("Acertou! Próximo nível.").at }
  local colours = player.watch_level(2)
  local right_ended = serial.expect("Nível 2", { since = moments[1] }).at
  player.enter { player.other_than(colours[1]), colours[2] }
  moments[2] = serial.expect("Errou!").at
  moments[3] = serial.expect("Fim de jogo").at
  player.read_table()
  moments[4] = serial.send("2").at
  wait "2s"

  local ends = { right_ended, moments[3], moments[4], now() }
  local heard = {}
  for index, event in ipairs { "a right answer", "a wrong answer", "game over", "quitting" } do
    local notes = {}
    for _, tone in ipairs(buzzer.main:tones { since = moments[index] }) do
      if tone.at < ends[index] then
        notes[#notes + 1] = math.floor(12 * math.log(tone.hz / 440, 2) + 0.5)
      end
    end
    local tune = table.concat(notes, " ")
    expect.that(tune ~= "", event .. " has a sound")
    expect.that(not heard[tune], event .. " sounds unlike " .. (heard[tune] or "the others"))
    heard[tune] = event
  end
end)

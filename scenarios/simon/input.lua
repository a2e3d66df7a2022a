-- How entries are taken.
local player = require "player"

local function typed(series) return (player.letters(series):gsub(" ", "")) end

for _, hand in ipairs(player.hands) do
  scenario("an entry is echoed on the screen and briefly on its LED, by " .. hand, function()
    player.hand = hand
    player.win_rounds(1)
    for index, colour in ipairs(player.watch_round(2)) do
      player.give(colour)
      screen.expect(("Couleur %d ? %s"):format(index, player.keys[colour]))
      local echo = watch({ count = 1 })[1]
      expect.equal(echo.name, colour, "the LED that echoes the entry")
      expect.that(echo.duration < 300, "the echo is shorter than a flash of the series")
    end
  end)
end

scenario("upper case counts, and spaces and line ends are ignored", function()
  for round, ending in ipairs { "\r\n", "\n", "\r" } do
    serial.send(" " .. player.letters(player.watch_round(round)):upper() .. ending)
    serial.expect_no("Touche invalide", "200ms")
  end
  player.watch_round(4)
end)

scenario("input before the round's first prompt is discarded", function()
  local colour = watch({ count = 1 })[1].name
  local wrong = player.other_than(colour)
  serial.send(player.keys[wrong] .. "*a")
  button[wrong]:press { hold = "100ms" }
  button[wrong]:down()
  local prompt = serial.expect "Couleur 1 ?"
  serial.expect_no("Erreur", "300ms", { since = prompt.at })
  button[wrong]:up()
  screen.expect_no("Touche invalide", "100ms", { since = 0 })
  player.give "joker"
  player.watch_round(2)
end)

scenario("keys typed in a burst all count", function()
  for round = 1, 6 do
    serial.send(typed(player.watch_round(round)))
  end
  player.watch_round(7)
end)

scenario("a bouncing button makes one entry, and so does a long press", function()
  player.win_rounds(2)
  local shown = player.watch_round(3)
  button[shown[1]]:press { bounce = "20ms" }
  screen.expect_no("Couleur 3 ?", "300ms")
  screen.expect "Couleur 2 ?"
  button[shown[2]]:press { bounce = "10ms", hold = "2s" }
  screen.expect "Couleur 3 ?"
  button[shown[3]]:press { bounce = "20ms", hold = "100ms" }
  player.watch_round(4)
end)

scenario("of two buttons pressed together, only the first in the table counts", function()
  player.win_rounds(1)
  local colour = player.watch_round(2)[1]
  button.joker:down()
  button[colour]:down()
  screen.expect "Couleur 2 ?"
  screen.expect_no("(joker)", "300ms")
  button.joker:up()
  button[colour]:up()
  wait "100ms"
  button.joker:press()
  player.watch_round(3)
end)

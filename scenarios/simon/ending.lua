-- How a game ends, and the next begins.
local player = require "player"

scenario("a wrong first colour ends the game at once, with a 110 Hz tone", function()
  local shown = player.watch_round(1)
  local entries = { player.other_than(shown[1]) }
  player.enter(entries)
  buzzer.main:expect_tone(110, { within = "200ms" })
  player.expect_defeat(shown, entries)
end)

scenario("input is discarded for 1 s after the end, and blanks never start a game", function()
  local ended_at = player.lose_at_once()
  button.green:press { hold = "100ms" }
  wait(ended_at + 950 - now())
  serial.send "v"
  wait "200ms"
  serial.send " \r\n"
  screen.expect_no("Mémorisez", "2s", { since = ended_at })
end)

for _, hand in ipairs(player.hands) do
  scenario("a new game starts from one colour, by " .. hand, function()
    player.hand = hand
    player.win_rounds(1)
    player.give(player.other_than(player.watch_round(2)[1]))
    wait(screen.expect("Score : 1").at + 1050 - now())
    player.give "joker"
    screen.expect "Manche 1"
    player.lose_at_once()
  end)
end

scenario("a series of 99 wins the game", { timeout = "90min", tags = { "long" } }, function()
  for round = 1, 99 do
    serial.send(player.letters(player.watch_round(round)))
  end
  screen.expect("gagné", { within = "10s" })
  screen.expect "Score : 99"
  firmware.expect_memory { spare = 256 }
end)

local player = require "player"

for _, hand in ipairs(player.hands) do
  local name = "a wrong 4th colour ends the game with 3 points, by " .. hand
  scenario(name, { tags = { "spec" } }, function()
    player.hand = hand
    player.win_rounds(3)
    local shown = player.watch_round(4)
    local entries = { shown[1], shown[2], shown[3], player.other_than(shown[4]) }
    player.enter(entries)
    player.expect_defeat(shown, entries)
    buzzer.main:expect_tone(110, { within = "2s" })
  end)
end

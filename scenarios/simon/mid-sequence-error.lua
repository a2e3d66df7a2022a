local player = require "player"

for _, hand in ipairs(player.hands) do
  local name = "a wrong 3rd colour of 5 ends the game at once with 4 points, by " .. hand
  scenario(name, { tags = { "spec" } }, function()
    player.hand = hand
    player.win_rounds(4)
    local shown = player.watch_round(5)
    local entries = { shown[1], shown[2], player.other_than(shown[3]) }
    player.enter(entries)
    player.expect_defeat(shown, entries)
    screen.expect_no("Couleur 4 ?", "1s")
  end)
end

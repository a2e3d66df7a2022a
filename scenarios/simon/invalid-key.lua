local player = require "player"

local function expect_refusal(key, entry)
  serial.send(key)
  serial.expect "Touche invalide"
  serial.expect(("Couleur %d ?"):format(entry))
  screen.expect "Touche invalide"
end

for _, hand in ipairs(player.hands) do
  local name = "a key that is no colour is reported and costs nothing, by " .. hand
  scenario(name, { tags = { "spec" } }, function()
    player.hand = hand
    local shown = player.watch_round(1)
    expect_refusal("a", 1)
    player.give(shown[1])

    shown = player.watch_round(2)
    player.give(shown[1])
    screen.expect "Couleur 2 ?"
    expect_refusal("t", 2)
    player.give(shown[2])
    player.watch_round(3)
  end)
end

scenario("an arrow key or an accented letter is one invalid key", function()
  local shown = player.watch_round(1)
  -- The down arrow ends in B, which alone would be blue. The last two are Latin-1 é and Escape.
  for _, key in ipairs { "\27[A", "\27[B", "\27OB", "\27[15~", "é", "€", "\xE9", "\27" } do
    expect_refusal(key, 1)
    serial.expect_no("Touche invalide", "100ms")
  end
  player.enter(shown)
  player.watch_round(2)
end)

local player = require "player"

local function expect_joker_as(colour, entry)
  player.give "joker"
  local echo = screen.expect(("Couleur %d ? %s"):format(entry, player.keys[colour]))
  local letter = screen.cell(echo.row, echo.col + #"Couleur 1 ? ")
  expect.equal(letter.fg, colour, "the colour in which the joker is shown")
end

for _, hand in ipairs(player.hands) do
  scenario("each round has one joker, by " .. hand, { tags = { "spec" } }, function()
    player.hand = hand
    player.win_rounds(1)
    local shown = player.watch_round(2)
    expect_joker_as(shown[1], 1)

    player.give "joker"
    screen.expect "Joker déjà utilisé"
    screen.expect "couleur valide"
    screen.expect "Couleur 2 ?"
    player.give(shown[2])

    shown = player.watch_round(3)
    player.enter { shown[1], shown[2] }
    expect_joker_as(shown[3], 3)
    player.watch_round(4)
  end)
end

scenario("after a mistake, the joker is listed as the colour that it stood for", function()
  player.win_rounds(1)
  local shown = player.watch_round(2)
  local wrong = player.other_than(shown[2])
  player.enter { "joker", wrong }
  player.expect_defeat(shown, { shown[1], wrong })
end)

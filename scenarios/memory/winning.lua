local player = require "player"
local view = require "view"

for _, hand in ipairs(player.hands) do
  scenario("a player with perfect memory wins, by " .. hand, function()
    player.hand = hand
    local cards = player.await_game()
    expect.equal(view.faces_up(cards), {}, "the cards that are face up at the start")
    local misses = player.find_pairs()
    expect.equal(#view.faces_up(cards), 16, "the cards that are face up at the end")
    screen.expect "Gagné !"
    screen.expect("Erreurs  " .. misses)
    screen.expect_no("Perdu", "100ms")
    firmware.expect_memory { spare = 256 }
  end)
end

scenario("the deal has eight pairs, all six shapes and six colours or more", function()
  local deals = {}
  for _ = 1, 4 do
    player.await_game()
    player.find_pairs()
    local counts, shapes, colours, deal = {}, {}, {}, ""
    for _, face in ipairs(player.seen) do
      counts[face.shape .. face.colour] = (counts[face.shape .. face.colour] or 0) + 1
      shapes[face.shape] = true
      colours[face.colour] = true
      deal = deal .. face.shape .. face.colour
    end
    local function size(set)
      local count = 0
      for _ in pairs(set) do
        count = count + 1
      end
      return count
    end
    expect.equal(size(counts), 8, "the number of different cards")
    expect.equal(size(shapes), 6, "the number of shapes")
    expect.that(size(colours) >= 6, "six colours or more are dealt")
    expect.that(not deals[deal], "each start gives another deal")
    deals[deal] = true
    power.cycle()
  end
end)

scenario("the cards are shuffled", function()
  local cards = player.await_game()
  player.find_pairs()
  local distances = {}
  for _, card in ipairs(cards) do
    for other = card.number + 1, #cards do
      if player.are_twins(card, cards[other]) then
        distances[other - card.number] = true
      end
    end
  end
  expect.that(next(distances, (next(distances))), "twins do not all lie the same distance apart")
end)

local player = require "player"
local view = require "view"

local function expect_attempts(left)
  local bar = view.bar()
  expect.equal(bar.full / 2, left, "the attempts left in the bar, at two cells each")
  expect.equal(bar.empty / 2, 16 - left, "the attempts spent in the bar")
end

scenario("16 misses empty the bar, and the 17th loses", function()
  player.await_game()
  local first, second = player.miss()
  for miss = 2, 16 do
    player.move(first, second)
    expect_attempts(16 - miss)
  end
  screen.expect_no("Perdu", "1s", { since = 0 })
  player.move(first, second)
  screen.expect "Perdu !"
  screen.expect_no("Gagné", "100ms")

  player.click_on "Rejouer"
  player.await_game()
  expect_attempts(16)
end)

scenario("the bar is at the bottom centre, and only a miss shortens it", function()
  player.await_game()
  local bar = view.bar()
  expect.equal(bar.first_col - 1, 80 - bar.last_col, "the columns left of the bar, and right of it")
  expect_attempts(16)
  local misses = player.find_pairs(2)
  player.miss()
  expect_attempts(16 - misses - 1)
end)

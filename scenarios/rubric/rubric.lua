-- A rubric for any Simon, judged by its lights and buttons alone. docs/rubric.md explains it.
local player = require "player"

local rounds = params.rounds or 3

-- Many games begin anew by restarting the chip, on purpose or not. Only the play is graded.
local function worth(points)
  return { points = points, timeout = "30min", allow = { "restart", "watchdog", "interrupt" } }
end

scenario("the game starts, takes a right answer and waits for the next", worth(2), function()
  player.expect_wait(player.reach_round(2))
end)

scenario("the series grows by one at each round", worth(4), function()
  player.expect_wait(player.reach_round(rounds + 1))
end)

scenario("a wrong last entry ends the game", worth(2), function()
  player.expect_mistake_to_end_game(function(length) return length end)
end)

scenario("a wrong middle entry ends the game", worth(2), function()
  player.expect_mistake_to_end_game(function(length) return (length + 1) // 2 end)
end)

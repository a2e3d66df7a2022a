-- A rubric for any Simon, judged by its lights and buttons alone. docs/rubric.md explains it.
local bookmarks = require "bookmarks"
local colours = require "colours"
local mistakes = require "mistakes"
local opening = require "opening"
local player = require "player"

local rounds = player.rounds

-- Many games begin anew by restarting the chip, on purpose or not. And Arduino's own tone() can
-- stray outside RAM and do no harm. Only the play is graded.
local function worth(points)
  local allowed = { "restart", "watchdog", "interrupt", "memory" }
  return { points = points, timeout = "6h", allow = allowed }
end

local function first() return 1 end
local function second() return 2 end
local function middle(length) return (length + 1) // 2 end
local function last_but_one(length) return length - 1 end
local function last(length) return length end

before_each(function() opening.play { rounds + 2, rounds + 3, rounds + 4 } end)

scenario("the game starts, takes a right answer and waits for the next", worth(2), function()
  opening.expect_wait()
  colours.expect_none_dim()
  -- This comes first, as it also shows which button is the right one for each colour.
  local failure, problem = colours.play_all()
  local refusal = opening.refusal()
  player.expect(not refusal, "the game to tell right from wrong", refusal)
  player.expect(not failure, failure or "every colour to be shown and answered", problem)
end)

scenario("the series grows by one at each round", worth(4), function()
  player.most_growth = 1
  -- If the opening left any doubt, more games are played with this stricter rule. Games that have
  -- not even shown every colour are too few to show a rare miscount.
  local seen = opening.was_steady
    and colours.are_all_confirmed()
    and bookmarks.find(function(game) return game.round == rounds + 1 end)
  local goal = player.win_in(rounds) and rounds or rounds + 1
  local game = seen and player.resume(seen) or player.reach_round(goal)
  local expect_wait = player.try_waiting(game)
  expect_wait()
  if not seen then
    player.expect_steady_growth(rounds + 4)
  end
end)

scenario("a wrong last entry ends the game", worth(2), function()
  mistakes.expect_to_end_game({
    { round = 3, place = last },
    { round = 2, place = last },
    { round = 1, place = last },
    { round = 4, place = last },
    { round = 5, place = last },
    { round = 6, place = last },
  }, 9)
  mistakes.try_every_pair(last)
end)

scenario("a wrong middle entry ends the game", worth(2), function()
  mistakes.expect_to_end_game({
    { round = 3, place = middle },
    { round = 2, place = first },
    { round = 3, place = first },
    { round = 5, place = first },
    { round = 4, place = last_but_one },
    { round = 5, place = second },
    { round = 5, place = last_but_one },
    { round = 6, place = last_but_one },
  }, 7)
  mistakes.try_every_button(last_but_one)
end)

-- Plays an unknown Simon. When a round goes badly it cycles the power and tries another way, as the
-- fault may lie in its own guess at the wiring, the opening animation or the game's pace.
local Game = require "game"
local start = require "start"
local wiring = require "wiring"

local player = {}

local most_attempts = 14
local hold = params.hold_ms or 80

---@type RubricStyle[]
local styles = {
  { hold = hold, spacing = 200, quiet = 1200 },
  { hold = hold, spacing = 200, quiet = 1200, nudges_first = true },
  { hold = hold, spacing = 100, quiet = 400, length = 1 },
  { hold = hold + 120, spacing = 600, quiet = 3600, least_quiet = 3600, nudges_each_round = true },
}
if wiring.start_button or params.start_text then
  styles[1], styles[2] = styles[2], styles[1]
end

-- Two doubts move on to the next style.
local doubts = 0

--- Wins rounds until the game waits for the answer to round `goal`. Fails the scenario if it cannot.
---@param goal integer
---@return RubricGame
function player.reach_round(goal)
  expect.that(#wiring.leds >= 2 and #wiring.buttons >= 2, "the board file has LEDs and buttons")
  local furthest, problem = 0, ""
  local sure_losses = 0
  for attempt = 1, most_attempts do
    if now() > 0 then
      power.cycle()
    end
    local style = styles[doubts // 2 % #styles + 1]
    local series, starter = start.first_round(style)
    if series then
      local game = Game.new(style, series, starter)
      repeat
        if game.round == goal then
          return game
        end
      until not game:win_round()
      print(("attempt %d: %s"):format(attempt, game.problem))
      if game.round > furthest then
        furthest, problem = game.round, game.problem
      end
      if not game.was_guessing then
        doubts, sure_losses = doubts + 2, sure_losses + 1
      elseif furthest == 1 then
        doubts = doubts + 1
      end
    else
      expect.that(attempt > 1 or style.nudges_first, "the game to start, but " .. starter)
      problem = furthest > 0 and problem or starter --[[@as string]]
      doubts, sure_losses = doubts + 2, sure_losses + 1
    end
    if sure_losses == #styles then
      break
    end
  end
  expect.that(false, ("the game to reach round %d, but %s"):format(goal, problem))
  error "a failed check ends the scenario"
end

--- Checks that the game waits for the player, and does not just run through its rounds.
---@param game RubricGame
function player.expect_wait(game)
  local round = game:describe_round()
  local why = "the game to wait for the answer to %s, but it went on with no button pressed"
  expect.that(not game:goes_on_alone(), why:format(round))
end

--- Checks that the game ends at a wrong entry in round 3, or else when its lives run out.
---@param place_in fun(length: integer): integer which entry to get wrong
function player.expect_mistake_to_end_game(place_in)
  local function err(game, count)
    local place = place_in(#game.series.colours)
    local buttons = wiring.wrong_buttons_for(game.series.colours[place])
    return game:survives_mistake(place, buttons[(count - 1) % #buttons + 1])
  end

  local game, goes_on, round
  for _ = 1, 3 do
    game = player.reach_round(3)
    round = game:describe_round()
    goes_on = err(game, 1)
    if goes_on ~= nil then
      break
    end
  end
  expect.that(goes_on ~= nil, "the game to take the right entries of " .. round)

  local mistakes = 1
  while goes_on and mistakes < (params.lives or 5) do
    mistakes = mistakes + 1
    goes_on = err(game, mistakes)
  end
  -- What looked like another round may be an animation. A round that can be won is not.
  local why = "a wrong entry to end the game, but from %s on it went on after %d wrong answer%s"
  expect.that(not (goes_on and game:win_round()), why:format(round, mistakes, mistakes > 1 and "s" or ""))
end

return player

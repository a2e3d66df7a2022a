-- Plays an unknown Simon. When a round goes badly it cycles the power and tries another way, as the
-- fault may lie in its own guess at the wiring, the opening animation or the game's pace.
local Game = require "game"
local panel = require "panel"
local start = require "start"
local wiring = require "wiring"

local player = {}

local most_attempts = 24
local most_rounds_of_one_colour = 5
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

-- Each whole doubt moves on to the next style.
local doubt = 0

local function doubt_after(game)
  if game.excuse == "refuted guess" then
    return 0
  end
  if game.excuse == "guess" then
    return game.round == 1 and 0.35 or 0.1
  end
  return 1
end

-- Goes past the goal while the game could still be something else than a Simon. One LED alone may
-- be a buzzer that the board file takes for an LED.
local function climb(game, goal)
  repeat
    local is_there = game.round > goal or (game.round == goal and not game.series.is_doubtful)
    if is_there and not game.only_colour then
      return true
    end
    if game.only_colour and game.round >= most_rounds_of_one_colour then
      game.problem = ("every series was all %s: is the wiring right?"):format(game.only_colour)
      return false
    end
  until not game:win_round()
  return false
end

---@param goal integer
---@return RubricGame? game waiting for the answer to that round, or to a later one
---@return string? problem
local function try_to_reach(goal)
  expect.that(#wiring.leds >= 2 and #wiring.buttons >= 2, "the board file to have LEDs and buttons")
  local furthest, problem, sure_losses = -1, "", 0
  for attempt = 1, most_attempts do
    if now() > 0 then
      panel.cycle_power()
    end
    local style = styles[math.floor(doubt) % #styles + 1]
    local series, starter = start.first_round(style)
    if not series and attempt == 1 then
      expect.that(false, "the game to start", { observed = starter })
    end
    local game = { round = 0, problem = starter }
    if series then
      game = Game.new(style, series, starter)
      if climb(game, goal) then
        return game
      end
    end
    print(("attempt %d: %s"):format(attempt, game.problem))
    -- The student is told of the best attempt, and of one with sure buttons if there is one.
    local progress = game.round + (game.excuse and 0 or 0.5)
    if progress > furthest then
      furthest, problem = progress, game.problem
    end
    doubt = doubt + doubt_after(game)
    sure_losses = sure_losses + (game.excuse and 0 or 1)
    if sure_losses == #styles then
      break
    end
  end
  return nil, problem
end

--- Wins rounds until the game waits for the answer to round `goal`, or fails the scenario.
---@param goal integer
---@return RubricGame
function player.reach_round(goal)
  local game, problem = try_to_reach(goal)
  expect.that(game, "the game to reach round " .. goal, { observed = problem })
  return game --[[@as RubricGame]]
end

--- Checks that the game waits for the player, and does not just run through its rounds.
---@param game RubricGame
function player.expect_wait(game)
  local wanted = "the game to wait for the answer to " .. game:describe_round()
  expect.that(not game:goes_on_alone(), wanted, { observed = "it went on with no button pressed" })
end

local function is_wiring_known(game)
  for _, colour in ipairs(game.series.colours) do
    if not wiring.is_likely(colour) then
      return false
    end
  end
  return true
end

--- Checks that the game ends at a wrong entry in round 3, or else when its lives run out.
---@param place_in fun(length: integer): integer which entry to get wrong
function player.expect_mistake_to_end_game(place_in)
  local lives = params.lives or 5
  local has_ended = false
  for _ = 1, 4 do
    local game = player.reach_round(3)
    local round, first_round, mistakes = game:describe_round(), game.round, 0
    local is_sure = true
    local outcome
    repeat
      local place = place_in(#game.series.colours)
      local buttons = wiring.wrong_buttons_for(game.series.colours[place])
      is_sure = is_sure and is_wiring_known(game)
      outcome = game:answer_wrongly(place, buttons[mistakes % #buttons + 1])
      mistakes = mistakes + 1
    until outcome ~= "goes on" or mistakes >= lives
    -- What looked like another round may be an animation. A round that can be won is not.
    expect.that(
      not (outcome == "goes on" and game:win_round()),
      "a wrong entry to end the game",
      { observed = ("from %s, it went on after each of %d wrong answers"):format(round, mistakes) }
    )
    -- If wrong answers led to later rounds, the game may only have run out of rounds.
    if game.round > first_round and outcome ~= "goes on" and outcome ~= "ended early" then
      local observed = "from %s, wrong answers led on to round %d, where right ones end it too"
      expect.that(
        try_to_reach(game.round + 1) ~= nil,
        "a wrong entry to end the game",
        { observed = observed:format(round, game.round) }
      )
    end
    local ended_early = mistakes == 1 and outcome == "ended early"
    has_ended = has_ended or not ended_early
    -- A game that forgives everything seems to end too, if its right buttons are not known.
    if not ended_early and (is_sure or (mistakes == 1 and outcome == "ended at once")) then
      return
    end
  end
  expect.that(has_ended, "the game not to end at a right entry of round 3")
end

return player

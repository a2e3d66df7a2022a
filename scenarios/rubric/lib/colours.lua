-- Plays until every colour has been shown and answered, which finds a dead button or LED.
local lights = require "lights"
local opening = require "opening"
local panel = require "panel"
local player = require "player"
local wiring = require "wiring"

local colours = {}

local wanted = "the game to take a right answer with %s in it"
local most_games = 24
local latest_round = 24
-- A fair draw misses one of four colours in this many about once in 25,000 times.
local enough_draws = 40
-- A constant seed allows no second try. One such seed in 250 misses a colour in this many.
local enough_fixed_draws = 24
-- So many draws follow the pattern of another generator by a chance of one in 700.
local draws_to_know_generator = 7

local function count(set)
  local size = 0
  for _ in pairs(set) do
    size = size + 1
  end
  return size
end

-- True if the series is what avr-libc gives, with no seed, for a choice among just its colours.
local function is_unseeded_draw(series)
  local shown = {}
  for _, colour in ipairs(series) do
    shown[colour] = true
  end
  local choices = count(shown)
  -- The ranges of random() and of rand().
  for _, range in ipairs { 1 << 31, 1 << 15 } do
    local state, colour_of, fits = 1, {}, #series >= draws_to_know_generator
    for _, colour in ipairs(series) do
      state = state * 16807 % 0x7fffffff
      local drawn = state % range % choices
      colour_of[drawn] = colour_of[drawn] or colour
      fits = fits and colour_of[drawn] == colour
    end
    if fits then
      return true
    end
  end
  return false
end

local function leds_outside(set)
  local names = {}
  for _, name in ipairs(wiring.leds) do
    names[#names + 1] = not set[name] and name or nil
  end
  return table.concat(names, " or ")
end

--- True once every colour has been part of a round that was surely won.
---@return boolean
function colours.are_all_confirmed() return count(player.confirmed) >= wiring.colours end

--- Fails the scenario if an LED only glows.
function colours.expect_none_dim()
  local text = "LED %s only glowed faintly, as no pinMode made its pin an OUTPUT"
  local during = panel.period(math.max(now() - 10000, 0), now())
  local problem = { text = text:format(table.concat(lights.dim, " and ")), during = during }
  player.expect(#lights.dim == 0, "every colour to light up", problem)
end

-- True once every colour has been answered. Else the game is lost, stuck or at its last round.
local function play_on(game, shown, last_round)
  repeat
    for _, colour in ipairs(game.series.colours) do
      shown[colour] = true
    end
    if colours.are_all_confirmed() then
      return true
    end
  until game.round >= last_round or player.is_stuck(game) or not player.win_round(game)
  return false
end

--- Plays on from the opening, and then other games. A game that always draws the same few colours
--- and then ends cannot be blamed for the one that it never came to.
---@param most_draws integer? gives up on a missing colour this soon
---@return string? wanted what the game failed to do
---@return RubricProblem? problem
---@return RubricGame? game still waiting for an answer, if all went well in it
function colours.play_all(most_draws)
  if colours.are_all_confirmed() then
    return nil, nil, opening.game
  end
  local last_round = most_draws or latest_round
  local shown, known_series, draws, repeats, loss = {}, {}, 0, 0, opening.loss
  for colour in pairs(player.answered) do
    shown[colour] = true
  end
  ---@type RubricGame?
  local game = opening.game or player.reach_round(2)
  for _ = 1, most_games do
    if not game then
      break
    elseif play_on(game, shown, last_round) then
      return nil, nil, game
    end
    loss = not game.may_be_won and game.problem or loss
    local dead = player.dead_colour()
    if dead then
      return wanted:format(dead), loss
    end
    local series = table.concat(game.series.colours, " ")
    local is_over = game.may_be_won or game.round >= last_round
    repeats = is_over and known_series[series] and repeats + 1 or 0
    local drawn = game.has_extended and game.round or game.round * (game.round + 1) // 2
    draws, known_series[series] = draws + (known_series[series] and 0 or drawn), true
    local is_sure = draws >= (repeats > 0 and enough_fixed_draws or most_draws or enough_draws)
      or is_unseeded_draw(game.series.colours)
    if count(shown) < wiring.colours and is_sure then
      local text = ("%s was in none of %d draws"):format(leds_outside(shown), draws)
      local during = panel.period(game.series.at, now())
      return "every colour to come up", { text = text, during = during }
    elseif repeats == 2 then
      return nil
    end
    game = player.try_to_reach(2)
  end
  if loss then
    return wanted:format(leds_outside(player.confirmed)), loss
  end
  return nil
end

return colours

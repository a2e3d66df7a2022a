-- Gives a game one wrong entry, and sees whether it goes on after that.
local panel = require "panel"
local rhythm = require "rhythm"
local wiring = require "wiring"

---@alias RubricOutcome "accepted"|"repeated"|"ended"|"ended early" The first two are the next round
--- and the same one again; the last is an end before the wrong entry was made.

local wrong_answer = {}

-- A signal may end like a first round, though the game still waits for the same answer. That is
-- tried until it proves untrue, with a series too long to win the rounds of a new game.
local may_feign_restart = true
local shortest_to_check = 3

local function has_restarted(game, flashes, press)
  local is_only_echo = #flashes == 1 and flashes[1].name == press.colour
  local first_round = rhythm.next_series(flashes, game.first_length, game.series, press)
  return first_round ~= nil and not is_only_echo
end

-- Makes an entry that is wrong or follows a wrong one. Gives nothing if the game still waits.
local function enter(game, button_name, colour, is_last)
  local length, lengths = #game.series.colours, game:next_lengths()
  lengths[#lengths + 1] = length
  local press = game:press(button_name, colour)
  local quiet = 1.25 * game.pause + game.style.spacing + 100
  local starter = is_last and game:starter_of_rounds() or nil
  local series, sight = game:await_series(press, lengths, quiet, nil, starter)
  if series then
    local during, is_longer = game:time_of_round(press, sight), #series.colours > length
    game.series, game.round = series, game.round + (is_longer and 1 or 0)
    -- What was answered wrongly must prove nothing about the wiring.
    game.last_answer = {}
    return is_longer and "accepted" or "repeated", during
  end
  return (not sight.is_listening or has_restarted(game, sight.flashes, press)) and "ended" or nil
end

-- A game that still listens may have ignored the wrong entry, may want the series from its start,
-- or may judge only whole answers. These are the places from which each would go on to the end.
local function recoveries(round, place, length)
  -- In round one, any more would only play the new game that follows.
  if round == 1 then
    return { place < length and { place + 1 } or nil }
  end
  local tries = { { place }, place > 1 and { 1 } or nil }
  tries[#tries + 1] = place < length and { place + 1, 1 } or nil
  return tries
end

local function recover(game, starts)
  local colours = game.series.colours
  for _, from in ipairs(starts) do
    for index = from, #colours do
      local colour = colours[index]
      local outcome, during = enter(game, wiring.button_for(colour), colour, index == #colours)
      if outcome then
        return outcome, during, index == #colours
      end
    end
  end
  return "ended"
end

--- Answers with the entry at `place` wrong, and tells what the game does about it.
---@param game RubricGame
---@param place integer
---@param wrong_button string
---@return RubricOutcome outcome
---@return RubricPeriod? during
---@return boolean? is_prompt no further press was needed for it
function wrong_answer.give(game, place, wrong_button)
  local colours = game.series.colours
  local length, entered = #colours, game.entered
  game.entered, game.has_erred = 0, true
  for index = entered + 1, place - 1 do
    if not game:takes(game:press(wiring.button_for(colours[index]), colours[index])) then
      return "ended early"
    end
  end
  local outcome, during = enter(game, wrong_button, wiring.led_for(wrong_button), place == length)
  local is_checked = may_feign_restart and length >= shortest_to_check
  if outcome == "ended" and is_checked and panel.is_live(wrong_button) then
    outcome, during = recover(game, { 1 })
    may_feign_restart = outcome == "accepted"
    return may_feign_restart and "accepted" or "ended", during
  elseif outcome then
    return outcome, during, true
  end
  local after_mistake, tries = panel.save(), recoveries(game.round, place, length)
  local series, round = game.series, game.round
  for number, starts in ipairs(tries) do
    if number > 1 then
      panel.restore(after_mistake)
      game.series, game.round = series, round
    end
    -- One that is cut short was made of further mistakes, which may have cost lives.
    local is_whole
    outcome, during, is_whole = recover(game, starts)
    if outcome ~= "ended" and (is_whole or number == #tries) then
      return outcome, during
    end
  end
  return "ended"
end

return wrong_answer

-- Tells a game that has been won from one that has refused a right entry.
local panel = require "panel"
local player = require "player"
local rhythm = require "rhythm"
local wiring = require "wiring"

local ending = {}

local time_to_watch = 6000
-- Even a few other words on a display delay the signal by more than this.
local least_difference = 1

-- What the game does when the last entry of that round is made with this button.
local function reaction_to(bookmark, name)
  local game = player.resume(bookmark, #bookmark.game.series.colours)
  local printed = #serial.text()
  local press = game:press(name)
  wait(time_to_watch)
  local flashes = panel.flashes(press.at)
  if rhythm.may_be_echo(flashes[1], press) and flashes[1].name == wiring.led_for(name) then
    table.remove(flashes, 1)
  end
  local during = panel.period(game.series.at, now())
  return { flashes = flashes, text = serial.text():sub(printed + 1), during = during }
end

local function are_alike(first, second)
  for index, flash in ipairs(first.flashes) do
    local other = second.flashes[index]
    local is_same = other and other.name == flash.name
    if not is_same or math.abs(other.at - flash.at) > least_difference then
      return false
    end
  end
  return #first.flashes == #second.flashes and first.text == second.text
end

-- The signal that follows the right answer, if any, and whether a wrong answer gets it too.
-- A game that only starts again has given none.
local function signal_of(bookmark)
  local game = bookmark.game
  local colour = game.series.colours[#game.series.colours]
  local wrong_button = wiring.wrong_buttons_for(colour)[1]
  if not (wrong_button and wiring.is_sure(colour)) then
    return nil
  end
  local before = panel.save()
  local wrong = reaction_to(bookmark, wrong_button)
  local right = reaction_to(bookmark, wiring.button_for(colour))
  panel.restore(before)
  return #right.flashes > game.first_length and right or nil, are_alike(right, wrong)
end

--- True if the game ends in just this round, with another signal than that for a mistake.
---@param last_round RubricBookmark?
---@param round integer
---@return boolean
function ending.is_won_in(last_round, round)
  if not last_round or last_round.game.round ~= round or player.furthest_round > round then
    return false
  end
  local signal, is_loss = signal_of(last_round)
  return signal ~= nil and not is_loss
end

--- Fails the scenario if the right answer to the last round gets the very signal of a wrong one.
---@param last_round RubricBookmark?
---@param earliest integer an end before this round is left to the scenario on growing
function ending.expect_no_refusal(last_round, earliest)
  if not last_round or last_round.game.round < earliest then
    return
  end
  local signal, is_loss = signal_of(last_round)
  if signal and is_loss then
    local text = "the right answer to %s and a wrong one were both followed by %s"
    text = text:format(last_round.game:describe_round(), rhythm.describe(signal.flashes))
    local problem = { text = text, during = signal.during }
    player.expect(false, "the game to tell right from wrong", problem)
  end
end

return ending

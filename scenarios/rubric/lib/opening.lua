-- The first games, which all four scenarios share. Each scenario judges what they showed.
local ending = require "ending"
local panel = require "panel"
local player = require "player"
local retries = require "retries"

local opening = {}

--- Fails the scenario if the game did not wait for the answer to its second round.
---@type fun()
opening.expect_wait = nil

--- The last of these games, if it still waits for an answer.
---@type RubricGame?
opening.game = nil

--- The latest round that was lost at a colour which the game had not yet accepted.
---@type RubricProblem?
opening.loss = nil

--- A round whose right answer ended the game, as that of the last round does.
---@type RubricBookmark?
opening.last_round = nil

--- True if every game began, and every series was longer by one than the last.
opening.was_steady = false

-- The games that were lost at a right entry, in the middle of a later round.
local refused = {}

--- Plays one game up to each of these rounds. It fails only if no game gets to round 2.
---@param last_rounds integer[]
function opening.play(last_rounds)
  ---@type RubricGame?
  local game = player.reach_round(2)
  local before_waiting = panel.save()
  local has_waited
  opening.expect_wait, has_waited = player.try_waiting(game --[[@as RubricGame]])
  if not has_waited then
    return
  end
  -- The wait may have used up the time that the game gives for an answer.
  panel.restore(before_waiting)
  for number, last_round in ipairs(last_rounds) do
    if number > 1 then
      game = number == 2 and player.look_for_third_round() or player.try_to_reach(2)
    end
    if not game then
      opening.game = nil
      return
    end
    opening.game = player.play_on(game, last_round) and game or nil
    opening.last_round = game.last_round or opening.last_round
    refused[#refused + 1] = game.refused_round and game.round > player.rounds and game or nil
    opening.loss = game.excuse == "new colour" and game.problem or opening.loss
  end
  opening.was_steady = player.has_grown_by_one
end

--- What happened, if one of these games would not take a right entry of a later round.
---@return RubricProblem?
function opening.refusal()
  for _, game in ipairs(refused) do
    -- A new series may have been misread, but not time after time.
    local is_sure = game.has_extended or (#refused > 1 and game.round >= player.furthest_round)
    if is_sure and retries.is_refused(game.refused_round) then
      return game.problem
    end
  end
  -- An earlier end is left to the scenario on growing.
  local last_round = opening.last_round
  local is_late = last_round and last_round.game.round > player.rounds
  return is_late and ending.refusal_in(last_round --[[@as RubricBookmark]]) or nil
end

return opening

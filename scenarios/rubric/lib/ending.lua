-- Tells a game that has been won from one that has refused a right entry.
local bookmarks = require "bookmarks"
local panel = require "panel"
local rhythm = require "rhythm"
local wiring = require "wiring"
local wrong_answer = require "wrong_answer"

local ending = {}

local time_to_watch = 6000
-- Even a few other words on a display delay the signal by more than this.
local least_difference = 1
local most_wrong_buttons = 3
-- A press that the game takes no notice of, or notices a little later, moves a signal by less.
local jitter = 30

local function at_last_entry(bookmark)
  return bookmarks.open(bookmark, #bookmark.game.series.colours)
end

-- What the game does when the last entry of its round is made with this button.
local function reaction_to(game, name)
  local printed = #serial.text()
  local press = game:press(name)
  wait(time_to_watch)
  local flashes, led_name = panel.flashes(press.at), wiring.led_for(name)
  local has_echo = rhythm.may_be_echo(flashes[1], press) and flashes[1].name == led_name
  local reaction = { words = {}, led = led_name, has_echo = has_echo }
  reaction.flashes = table.move(flashes, has_echo and 2 or 1, #flashes, 1, {})
  reaction.whole = { flashes = flashes, words = reaction.words, led = led_name, has_echo = false }
  for word in serial.text():sub(printed + 1):gmatch "%S+" do
    reaction.words[#reaction.words + 1] = word
  end
  reaction.during = panel.period(game.series.at, now())
  return reaction
end

local function other_colours(colour) return wiring.other_colours(colour, wiring.is_sure) end

-- A button that has won no round yet may be dead, and then it shows nothing of a mistake.
local function wrong_reactions(bookmark, colour)
  local reactions = {}
  for _, other in ipairs(other_colours(colour)) do
    if #reactions < most_wrong_buttons then
      local reaction = reaction_to(at_last_entry(bookmark), wiring.button_for(other))
      local is_heeded = wiring.is_proven(other) or #reaction.flashes + #reaction.words > 0
      reactions[#reactions + 1] = is_heeded and reaction or nil
    end
  end
  return reactions
end

-- A game that has not noticed the press may run out of patience, and its signal is then no answer.
local function comes_unasked(bookmark, flash)
  at_last_entry(bookmark)
  local since = now()
  wait(flash.at + flash.duration + time_to_watch / 10 - since)
  local first = panel.flashes(since)[1]
  return first ~= nil and math.abs(first.at - flash.at) < jitter
end

-- Whatever differs between two wrong buttons depends on the button, and is no sign of a win.
local function stands_out(right, wrongs, value_of)
  local usual, spread = value_of(wrongs[1]), 0
  for _, wrong in ipairs(wrongs) do
    local value = value_of(wrong)
    if type(value) == "number" and type(usual) == "number" then
      spread = math.max(spread, math.abs(value - usual))
    elseif value ~= usual then
      return false
    end
  end
  local value = value_of(right)
  if type(value) == "number" and type(usual) == "number" then
    return math.abs(value - usual) >= least_difference + wiring.colours * spread
  end
  return value ~= usual
end

local function are_alike(right, wrongs, first_length)
  local wrong = wrongs[1]
  local aspects = {
    function(reaction) return #reaction.flashes end,
    function(reaction) return #reaction.words end,
  }
  for index = 1, math.min(#right.words, #wrong.words) do
    aspects[#aspects + 1] = function(reaction) return reaction.words[index] end
  end
  for index = 1, math.min(#right.flashes, #wrong.flashes) do
    aspects[#aspects + 1] = function(reaction)
      -- An echo that only right entries get delays all that follows.
      local flash, first = reaction.flashes[index], reaction.flashes[1]
      return flash and flash.at - (right.has_echo == wrong.has_echo and 0 or first.at)
    end
    local function name_in(reaction) return (reaction.flashes[index] or {}).name end
    local function is_pressed(reaction) return name_in(reaction) == reaction.led end
    -- The last flashes may be the first round of a new game.
    if index <= #right.flashes - first_length then
      local shows_entry = is_pressed(wrong) and is_pressed(wrongs[2] or right)
      aspects[#aspects + 1] = shows_entry and is_pressed or name_in
    end
  end
  for _, value_of in ipairs(aspects) do
    if stands_out(right, wrongs, value_of) then
      return false
    end
  end
  return true
end

-- A game that lets mistakes pass is won by a wrong answer too, which is another scenario's matter.
local function is_lenient_before(bookmark)
  local previous = bookmark.previous
  local colours = previous and previous.game.series.colours or {}
  local other = #colours > 1 and other_colours(colours[#colours])[1]
  return other
    and panel.trying(function()
      local game = at_last_entry(previous)
      return wrong_answer.give(game, #colours, wiring.button_for(other)) == "accepted"
    end)
end

-- The signal that follows the right answer, if any, and whether a wrong answer gets it too.
-- A game that only starts again has given none.
local function signal_of(bookmark)
  local game = bookmark.game
  local colour = game.series.colours[#game.series.colours]
  if not wiring.is_sure(colour) then
    return nil
  end
  local before = panel.save()
  local right = reaction_to(at_last_entry(bookmark), wiring.button_for(colour))
  local is_signal = #right.flashes > game.first_length
    and (right.has_echo or not comes_unasked(bookmark, right.flashes[1]))
  local wrongs = is_signal and wrong_reactions(bookmark, colour) or {}
  panel.restore(before)
  if #wrongs == 0 then
    return nil
  end
  -- What looks like an echo may be the start of a signal that shows the right colour.
  local whole_wrongs = {}
  for index, wrong in ipairs(wrongs) do
    whole_wrongs[index] = wrong.whole
  end
  local is_loss = are_alike(right, wrongs, game.first_length)
    or are_alike(right.whole, whole_wrongs, game.first_length)
  return right, is_loss and not is_lenient_before(bookmark)
end

--- True if the right answer to this last round gets another signal than a mistake does.
---@param last_round RubricBookmark
---@return boolean
function ending.is_win(last_round)
  local signal, is_loss = signal_of(last_round)
  return signal ~= nil and not is_loss
end

--- What happened, if the right answer to this last round gets the very signal of a wrong one.
---@param last_round RubricBookmark
---@return RubricProblem?
function ending.refusal_in(last_round)
  local signal, is_loss = signal_of(last_round)
  if signal and is_loss then
    local text = "the right answer to %s and a wrong one were both followed by %s"
    text = text:format(last_round.game:describe_round(), rhythm.describe(signal.flashes))
    return { text = text, during = signal.during }
  end
  return nil
end

-- The two may have come at different times.
local function have_same_signal(one, other, first_length)
  local is_same = #one.flashes == #other.flashes
    and table.concat(one.words, " ") == table.concat(other.words, " ")
  for index = 1, is_same and #one.flashes - first_length or 0 do
    local flash, its_like = one.flashes[index], other.flashes[index]
    local lag = (flash.at - one.flashes[1].at) - (its_like.at - other.flashes[1].at)
    is_same = is_same and flash.name == its_like.name and math.abs(lag) < jitter
  end
  return is_same
end

--- What happened, if the game is won in this last round in spite of a wrong entry at `place`.
---@param last_round RubricBookmark
---@param place integer
---@return RubricProblem?
function ending.undeserved_win(last_round, place)
  local series, first_length = last_round.game.series.colours, last_round.game.first_length
  local last_button = wiring.button_for(series[#series])
  local win = reaction_to(at_last_entry(last_round), last_button)
  local wrong_colour = other_colours(series[place])[1]
  -- The game may have taken the wrong entry for the right one, or may have ignored it.
  for from = place, wrong_colour and math.min(place + 1, #series) or 0 do
    local entries = table.move(series, 1, place - 1, 1, {})
    entries[place] = wrong_colour
    table.move(series, from, #series - 1, place + 1, entries)
    local game, goes_on = bookmarks.open(last_round), true
    for _, colour in ipairs(entries) do
      goes_on = goes_on and game:takes(game:press(wiring.button_for(colour), colour))
    end
    local reaction = goes_on and reaction_to(game, last_button)
    if reaction and have_same_signal(reaction, win, first_length) then
      local text = "in %s, button %s was pressed for entry %d, and the game was won all the same"
      text = text:format(game:describe_round(), wiring.button_for(wrong_colour), place)
      return { text = text, during = reaction.during }
    end
  end
  return nil
end

return ending

-- One game in progress: answers its rounds, rightly or not, and sees what it does next.
local panel = require "panel"
local rhythm = require "rhythm"
local wiring = require "wiring"

---@class RubricStyle How to play. Times are in milliseconds.
---@field hold number how long a press lasts once it has been read
---@field spacing number the least rest between two presses
---@field quiet number the rest after which a game that reads its buttons has shown all it will
---@field least_quiet number? the rest to wait for even after what looks like a whole series
---@field nudges_first boolean? what shows at power-on is an animation, not round one
---@field nudges_each_round boolean? the start button is needed before every round
---@field length integer? of the first series

---@class RubricGame
---@field style RubricStyle
---@field series RubricSeries the one that the game is waiting for
---@field first_length integer
---@field round integer
---@field starter string?
---@field is_echoed boolean
---@field pause number the longest that it has read its buttons in the dark before a round
---@field turnaround number from the latest right answer to the next round's end
---@field problem string? why the latest round was not won
---@field was_guessing boolean? that round may have been lost to a wrong guess at the wiring
local Game = {}
Game.__index = Game

---@param style RubricStyle
---@param series RubricSeries
---@param starter string?
---@return RubricGame
function Game.new(style, series, starter)
  local game = { style = style, series = series, starter = starter, round = 1 }
  game.first_length, game.is_echoed, game.pause, game.turnaround = #series.colours, false, 0, 0
  return setmetatable(game, Game)
end

---@return string
function Game:describe_round()
  return ("round %d (%s)"):format(self.round, table.concat(self.series.colours, " "))
end

---@param button_name string
---@param colour string?
---@return number pressed_at
---@return RubricPress
function Game:press(button_name, colour)
  local pressed_at = panel.press(button_name, self.style.hold)
  return pressed_at, { colour = colour, released_at = now(), is_echoed = self.is_echoed }
end

--- The longest that showing a round may take.
---@return number
function Game:time_for_round()
  if self.turnaround > 0 then
    return 2 * self.turnaround + 4000
  end
  return 12000 + (#self.series.colours + 1) * 2 * self.series.step
end

--- Looks until a series of one of these lengths has been shown, or the game has rested for `quiet`.
---@param since number
---@param press RubricPress
---@param lengths integer[]
---@param quiet number
---@return RubricSeries?
---@return RubricSight
function Game:await_series(since, press, lengths, quiet)
  local function find(flashes)
    for _, length in ipairs(lengths) do
      local series = rhythm.next_series(flashes, length, self.series, press)
      if series then
        return series
      end
    end
  end
  local sight = panel.observe(since, self:time_for_round() + quiet, function(flashes)
    local series = find(flashes)
    -- A game that reads its buttons all the time is not done until its rhythm has stopped.
    return series and math.max(1.5 * series.gap + 100, self.style.least_quiet or 0) or quiet
  end)
  return sight.is_listening and find(sight.flashes) or nil, sight
end

--- Enters a colour that is not the round's last. False if the game took it badly.
---@param colour string
---@return boolean
---@return RubricSight
function Game:enter(colour)
  local name = wiring.button_for(colour)
  local pressed_at, press = self:press(name, colour)
  local sight = panel.observe(pressed_at, 5000, function() return self.style.spacing end)
  if rhythm.may_be_echo(sight.flashes[1], press) then
    wiring.note_echo(name, sight.flashes[1].name)
    self.is_echoed = true
  end
  -- With more than four LEDs, one that is not in the series may be saying "right".
  local own, others = 0, 0
  for _, flash in ipairs(sight.flashes) do
    if flash.name == colour then
      own = own + 1
    elseif #wiring.leds <= 4 or flash.is_chord or flash == sight.flashes[1] then
      others = others + 1
    end
  end
  return sight.is_listening and own <= 2 and others == 0, sight
end

---@param count integer of the entries made
---@param buttons string[] those pressed for them
---@param problem string
---@return false
function Game:lose(count, buttons, problem)
  self.problem = problem
  for index = count, 1, -1 do
    local colour = self.series.colours[index]
    if not wiring.is_trusted(colour, buttons[index]) then
      -- In round one the game may simply not have started.
      wiring.note_failure(colour, buttons[index], self.round == 1 and 1 or 3)
      self.was_guessing = true
    end
  end
  return false
end

--- Answers rightly. True if the game then shows a series that is longer by one, and waits.
---@return boolean
function Game:win_round()
  local colours, buttons = self.series.colours, {}
  local length = #colours
  for index, colour in ipairs(colours) do
    buttons[index] = wiring.button_for(colour)
    local is_taken, sight = true, nil
    if index < length then
      is_taken, sight = self:enter(colour)
    end
    if sight and not is_taken then
      local problem = "after %d right of the %d entries of %s, the LEDs showed %s%s"
      local deaf = sight.is_listening and "" or " and the buttons were no longer read"
      local seen = rhythm.describe(sight.flashes)
      return self:lose(index, buttons, problem:format(index, length, self:describe_round(), seen, deaf))
    end
  end

  local pressed_at, press = self:press(buttons[length], colours[length])
  local quiet = math.max(self.style.quiet, 2500)
  local series, sight = self:await_series(pressed_at, press, { length + 1 }, quiet)
  if not series and sight.is_listening and self.style.nudges_each_round and self.starter then
    series, sight = self:await_series(self:press(self.starter), press, { length + 1 }, quiet)
  end
  if not series then
    if rhythm.may_be_echo(sight.flashes[1], press) then
      wiring.note_echo(buttons[length], sight.flashes[1].name)
    end
    local problem = "the right answer to %s was followed by %s%s, not by a series of %d"
    local deaf = sight.is_listening and "" or " with no wait for the buttons"
    local seen = rhythm.describe(sight.flashes)
    return self:lose(length, buttons, problem:format(self:describe_round(), seen, deaf, length + 1))
  end

  for index, colour in ipairs(colours) do
    wiring.note_success(colour, buttons[index])
  end
  self.series, self.round = series, self.round + 1
  self.pause, self.turnaround = math.max(self.pause, sight.pause), now() - pressed_at
  return true
end

--- Does nothing for longer than a round takes. True if the game went on to the next all the same.
---@return boolean
function Game:goes_on_alone()
  local no_press = { released_at = -math.huge, is_echoed = false }
  local quiet = self.turnaround + 2000
  return self:await_series(now(), no_press, { #self.series.colours + 1 }, quiet) ~= nil
end

--- Answers with the entry at `place` wrong, and tells whether the game goes on.
--- Nil if it was over before that entry.
---@param place integer
---@param wrong_button string
---@return boolean?
function Game:survives_mistake(place, wrong_button)
  local colours = self.series.colours
  local length = #colours
  for index = 1, place - 1 do
    if not self:enter(colours[index]) then
      return nil
    end
  end
  -- A game that still listens may judge only whole answers, may have ignored the wrong entry, or
  -- may want the series from its start. Each is given what it would be waiting for.
  local presses = { { button = wrong_button, colour = wiring.led_for(wrong_button) } }
  for _, from in ipairs { place + 1, place, 1 } do
    for index = from, length do
      presses[#presses + 1] = { button = wiring.button_for(colours[index]), colour = colours[index] }
    end
  end
  local quiet = 1.25 * self.pause + self.style.spacing + 100
  for _, entry in ipairs(presses) do
    local pressed_at, press = self:press(entry.button, entry.colour)
    local series, sight = self:await_series(pressed_at, press, { length + 1, length }, quiet)
    if series then
      self.series, self.round = series, self.round + #series.colours - length
      return true
    end
    if not sight.is_listening or self:has_restarted(sight.flashes, press) then
      return false
    end
  end
  return false
end

---@param flashes RubricFlash[]
---@param press RubricPress
---@return boolean
function Game:has_restarted(flashes, press)
  local is_only_echo = #flashes == 1 and flashes[1].name == press.colour
  return not is_only_echo and rhythm.next_series(flashes, self.first_length, self.series, press) ~= nil
end

return Game

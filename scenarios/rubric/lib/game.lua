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
---@field only_colour string? as long as no series has shown another
---@field round integer
---@field starter string?
---@field is_echoed boolean
---@field pause number the longest that it has read its buttons in the dark before a round
---@field turnaround number from the latest right answer to the next round's end
---@field problem string? why the latest round was not won
---@field excuse ("guess"|"refuted guess")? a wrong button may have, or has, lost that round
---@field last_answer { colour: string, button: string }[]
local Game = {}
Game.__index = Game

---@param style RubricStyle
---@param series RubricSeries
---@param starter string?
---@return RubricGame
function Game.new(style, series, starter)
  local game = { style = style, series = series, starter = starter, round = 1, last_answer = {} }
  game.first_length, game.is_echoed, game.pause, game.turnaround = #series.colours, false, 0, 0
  game.only_colour = series.colours[1]
  setmetatable(game, Game):note_colours()
  return game
end

function Game:note_colours()
  for _, colour in ipairs(self.series.colours) do
    self.only_colour = colour == self.only_colour and colour or nil
  end
end

---@return string
function Game:describe_round()
  return ("round %d (%s)"):format(self.round, table.concat(self.series.colours, " "))
end

--- Presses a button, and learns from its echo if the wiring is in doubt.
---@param button_name string
---@param colour string? the one that it is pressed for
---@return RubricPress
function Game:press(button_name, colour)
  local at = panel.press(button_name, self.style.hold)
  local press = { at = at, colour = colour, released_at = now(), is_echoed = self.is_echoed }
  if colour and not wiring.is_sure(colour) then
    wait(rhythm.echo_delay)
    press.is_refuted = wiring.note_echo(colour, button_name, panel.first_light(at))
  end
  return press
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
---@param press RubricPress
---@param lengths integer[]
---@param quiet number
---@return RubricSeries?
---@return RubricSight
function Game:await_series(press, lengths, quiet)
  local function find(flashes)
    for _, length in ipairs(lengths) do
      local series = rhythm.next_series(flashes, length, self.series, press)
      if series then
        return series
      end
    end
  end
  local sight = panel.observe(press.at, self:time_for_round() + quiet, function(flashes)
    local series = find(flashes)
    -- A game that reads its buttons all the time is not done until its rhythm has stopped.
    return series and math.max(1.5 * series.gap + 100, self.style.least_quiet or 0) or quiet
  end)
  return sight.is_listening and find(sight.flashes) or nil, sight
end

--- Looks at what follows an entry that is not the round's last. False if the game took it badly.
---@param press RubricPress
---@return boolean
---@return RubricSight
function Game:takes(press)
  local sight = panel.observe(press.at, 5000, function() return self.style.spacing end)
  self.is_echoed = self.is_echoed or rhythm.may_be_echo(sight.flashes[1], press)
  -- With more than four LEDs, one that is not in the series may be saying "right".
  local own, others = 0, 0
  for _, flash in ipairs(sight.flashes) do
    if flash.name == press.colour then
      own = own + 1
    elseif #wiring.leds <= 4 or flash.is_chord or flash == sight.flashes[1] then
      others = others + 1
    end
  end
  return sight.is_listening and own <= 2 and others == 0, sight
end

---@param answer { colour: string, button: string }[] the entries made
---@param press RubricPress the last of them
---@param problem string
---@param sight RubricSight
---@return false
function Game:lose(answer, press, problem, sight)
  local deaf = sight.is_listening and "" or ", with no wait for the buttons"
  self.problem = problem .. rhythm.describe(sight.flashes) .. deaf
  local last = answer[#answer]
  if wiring.is_sure(last.colour) and rhythm.may_be_echo(sight.flashes[1], press) then
    wiring.note_echo(last.colour, last.button, sight.flashes[1].name)
  end
  for _, entry in ipairs(answer) do
    if not (entry == last and wiring.is_sure or wiring.is_likely)(entry.colour) then
      -- In round one the game may simply not have started.
      wiring.note_failure(entry.colour, entry.button, entry == last and self.round > 1 and 3 or 1.2)
      self.excuse = "guess"
    end
  end
  return false
end

---@param answer { colour: string, button: string }[]
---@param press RubricPress
---@return boolean
function Game:await_next_round(answer, press)
  local lengths, quiet = { #answer + 1 }, math.max(self.style.quiet, 2500)
  local series, sight = self:await_series(press, lengths, quiet)
  if not series and sight.is_listening and self.style.nudges_each_round and self.starter then
    series, sight = self:await_series(self:press(self.starter), lengths, quiet)
  end
  if not series then
    local problem = "the right answer to %s was followed not by a series of %d but by: "
    return self:lose(answer, press, problem:format(self:describe_round(), #answer + 1), sight)
  end
  for _, entry in ipairs(answer) do
    wiring.note_success(entry.colour, entry.button, false)
  end
  for _, entry in ipairs(self.last_answer) do
    wiring.note_success(entry.colour, entry.button, true)
  end
  self.series, self.round, self.last_answer = series, self.round + 1, answer
  self:note_colours()
  self.pause, self.turnaround = math.max(self.pause, sight.pause), now() - press.at
  return true
end

--- Answers rightly. True if the game then shows a series that is longer by one, and waits.
---@return boolean
function Game:win_round()
  local answer = {}
  for index, colour in ipairs(self.series.colours) do
    answer[index] = { colour = colour, button = wiring.button_for(colour) }
    local press = self:press(answer[index].button, colour)
    if press.is_refuted then
      self.problem = ("button %s did not light %s"):format(answer[index].button, colour)
      self.excuse = "refuted guess"
      return false
    end
    if index == #self.series.colours then
      return self:await_next_round(answer, press)
    end
    local is_taken, sight = self:takes(press)
    if not is_taken then
      local problem = "entry %d of %s, though right, was followed by: "
      return self:lose(answer, press, problem:format(index, self:describe_round()), sight)
    end
  end
  return false
end

--- Does nothing for longer than a round takes. True if the game went on to the next all the same.
---@return boolean
function Game:goes_on_alone()
  local no_press = { at = now(), released_at = -math.huge, is_echoed = false }
  return self:await_series(no_press, { #self.series.colours + 1 }, self.turnaround + 1000) ~= nil
end

--- Answers with the entry at `place` wrong, and tells what the game does about it.
---@param place integer
---@param wrong_button string
---@return "goes on"|"ended"|"ended at once"|"ended early"
function Game:answer_wrongly(place, wrong_button)
  local colours = self.series.colours
  local length = #colours
  for index = 1, place - 1 do
    if not self:takes(self:press(wiring.button_for(colours[index]), colours[index])) then
      return "ended early"
    end
  end
  -- A game that still listens may judge only whole answers, may have ignored the wrong entry, or
  -- may want the series from its start. Each is given what it would be waiting for.
  local presses = { { button = wrong_button, colour = wiring.led_for(wrong_button) } }
  for _, from in ipairs { place + 1, place, 1 } do
    for index = from, length do
      local colour = colours[index]
      presses[#presses + 1] = { button = wiring.button_for(colour), colour = colour }
    end
  end
  local quiet = 1.25 * self.pause + self.style.spacing + 100
  for index, entry in ipairs(presses) do
    local press = self:press(entry.button, entry.colour)
    local series, sight = self:await_series(press, { length + 1, length }, quiet)
    if series then
      self.series, self.round = series, self.round + #series.colours - length
      return "goes on"
    end
    if not sight.is_listening or self:has_restarted(sight.flashes, press) then
      return index == 1 and "ended at once" or "ended"
    end
  end
  return "ended"
end

---@param flashes RubricFlash[]
---@param press RubricPress
---@return boolean
function Game:has_restarted(flashes, press)
  local is_only_echo = #flashes == 1 and flashes[1].name == press.colour
  local first_round = rhythm.next_series(flashes, self.first_length, self.series, press)
  return first_round ~= nil and not is_only_echo
end

return Game

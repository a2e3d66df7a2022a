-- One game in progress: answers its rounds rightly, and sees what it does next.
local copy_of = require "copy_of"
local panel = require "panel"
local rhythm = require "rhythm"
local wiring = require "wiring"

---@class RubricProblem
---@field text string what the game did
---@field during RubricPeriod

---@class RubricGame
---@field style RubricStyle
---@field series RubricSeries the one that the game is waiting for
---@field first_length integer
---@field only_colour string? as long as no series has shown another
---@field round integer
---@field has_extended boolean each series has begun with the one before it
---@field starter string?
---@field is_echoed boolean
---@field pause number the longest that it has read its buttons in the dark before a round
---@field turnaround number from the latest right answer to the next round's end
---@field most_growth integer by how much a series may be longer than the one before
---@field problem RubricProblem? why the latest round was not won
---@field if_echoed RubricProblem? what was wrong with this series, if its first flash was an echo
---@field is_miscounted boolean? the game went on, but with a series of another length
---@field has_stopped boolean? it no longer read the buttons after a right answer
---@field is_over boolean? it took all of a right answer, and showed no next round
---@field may_be_won boolean? that round may have been the game's last, and won after all
---@field excuse ("guess"|"refuted guess"|"new colour"|"dead colour")? what may have lost it
---@field unheeded string? a button of the latest answer that the game gave no sign of
---@field last_answer { colour: string, button: string }[]
---@field entered integer how many right entries of this round were made before it was saved
---@field has_repeated boolean? a right answer was followed by a series of the same length,
--- whether or not that was then played
---@field before_repeats RubricSeries? the first of this length, whose pace the next may go back to
---@field has_shrunk boolean? the signal for a right answer was followed by a shorter series
---@field has_erred boolean? it has been given a wrong entry
---@field bookmark RubricBookmark? of the latest round that was won
---@field refused_round RubricBookmark? of the round that was lost before its last entry
---@field last_round RubricBookmark? of the round whose right answer ended it
local Game = {}
Game.__index = Game

local longest_fanfare = 1000 * (params.fanfare_s or 60)
local longest_echo = 15000
local fewest_rounds = 4

-- The colours whose press has lit their LED, in any game.
local echoed = {}
-- The rounds after which a game was still busy when the longest fanfare would have ended.
local ends_busy = {}
-- True once a game has shown a later round only after a press of its start button.
local needs_starter = false
-- How many flashes came with the latest series that followed a right answer, an echo apart.
local signal = nil

---@param style RubricStyle
---@param series RubricSeries
---@param starter string?
---@return RubricGame
function Game.new(style, series, starter)
  local game = { style = style, series = series, starter = starter, round = 1, last_answer = {} }
  game.first_length, game.is_echoed, game.pause, game.turnaround = #series.colours, false, 0, 0
  game.only_colour, game.most_growth, game.entered = series.colours[1], 1, 0
  game.has_extended = true
  setmetatable(game, Game):note_colours()
  return game
end

---@return RubricGame
function Game:copy() return setmetatable(copy_of(self), Game) end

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
  local is_echoed = self.is_echoed and colour ~= nil
  local press = { at = at, colour = colour, released_at = now(), is_echoed = is_echoed }
  if colour and not wiring.is_sure(colour) then
    wait(rhythm.echo_delay)
    press.is_refuted = wiring.note_echo(colour, button_name, panel.first_light(at))
  end
  return press
end

--- The start button, once the game is known to want it before each round.
---@return string?
function Game:starter_of_rounds() return needs_starter and self.starter or nil end

--- The longest that showing a round may take.
---@return number
function Game:time_for_round()
  if self.turnaround > 0 then
    return 2 * self.turnaround + 4000
  end
  return 12000 + (#self.series.colours + 1) * 2 * self.series.step
end

--- The lengths that the next round's series may have, the likeliest first.
---@return integer[]
function Game:next_lengths()
  local lengths = {}
  for growth = 1, self.most_growth do
    lengths[growth] = #self.series.colours + growth
  end
  return lengths
end

--- Looks until a series of one of these lengths has been shown, or the game has rested for `quiet`.
---@param press RubricPress
---@param lengths integer[]
---@param quiet number
---@param patience number? the least time to wait for a game that is busy
---@param starter string? a button to press if the game rests with no series, and heeds it
---@return RubricSeries?
---@return RubricSight
function Game:await_series(press, lengths, quiet, patience, starter)
  local function find(flashes)
    for _, length in ipairs(lengths) do
      local series = rhythm.next_series(flashes, length, self.series, press)
        or self.before_repeats and rhythm.next_series(flashes, length, self.before_repeats, press)
      if series then
        return series
      end
    end
  end
  local limit = math.max(self:time_for_round(), patience or 0) + quiet
  local sight = panel.observe(press.at, limit, function(flashes)
    local series = find(flashes)
    -- A game that reads its buttons all the time is not done until its rhythm has stopped.
    return series and math.max(1.5 * series.gap + 100, self.style.least_quiet or 0) or quiet
  end, function(rest) return starter ~= nil and rest > quiet + 1000 and panel.is_live(starter) end)
  local series = sight.is_listening and find(sight.flashes) or nil
  if not series and starter then
    return self:start_round(starter, lengths, quiet, sight)
  end
  return series, sight
end

--- True if the game would take a press of its start button now for one more entry, as it does if
--- it counts one too many. Another colour then spoils the round.
---@param starter string
---@param lengths integer[]
---@param quiet number
---@return boolean
function Game:wants_another_entry(starter, lengths, quiet)
  local other = wiring.buttons[wiring.buttons[1] == starter and 2 or 1]
  return wiring.is_colour_button(starter)
    and wiring.is_colour_button(other)
    and not panel.trying(function()
      return self:await_series(self:press(other), lengths, quiet)
        or self:await_series(self:press(starter), lengths, quiet)
    end)
end

--- Presses the start button of a game that has shown no series, if it would heed that.
---@param starter string
---@param lengths integer[]
---@param quiet number
---@param sight RubricSight what it showed instead, which is given back if this leads to none either
---@return RubricSeries?
---@return RubricSight
function Game:start_round(starter, lengths, quiet, sight)
  local is_known = needs_starter and self.round > 1
  local may_want_press = (sight.is_listening or panel.is_live(starter))
    and (is_known or not self:wants_another_entry(starter, lengths, quiet))
  if may_want_press then
    local before = panel.save()
    local series, later_sight = self:await_series(self:press(starter), lengths, quiet)
    if series then
      needs_starter = true
      return series, later_sight
    end
    panel.restore(before)
  end
  return nil, sight
end

--- Looks at what follows an entry that is not the round's last. False if the game took it badly.
---@param press RubricPress
---@return boolean
---@return RubricSight
function Game:takes(press)
  local sight = panel.observe(press.at, longest_echo, function() return self.style.spacing end)
  self.is_echoed = self.is_echoed or rhythm.may_be_echo(sight.flashes[1], press)
  -- With more LEDs than colours, one that is not in the series may be saying "right".
  local own, others = 0, 0
  for _, flash in ipairs(sight.flashes) do
    if flash.name == press.colour then
      own = own + 1
    elseif #wiring.leds <= wiring.colours or flash.is_chord or flash == sight.flashes[1] then
      others = others + 1
    end
  end
  return sight.is_listening and own <= 2 and others == 0, sight
end

-- The flashes after a press, without its echo.
local function answer_to(press, sight)
  local first = sight.flashes[1]
  local is_echo = rhythm.may_be_echo(first, press) and first.name == press.colour
  return table.move(sight.flashes, is_echo and 2 or 1, #sight.flashes, 1, {})
end

local function describe(press, sight)
  local text = rhythm.describe(answer_to(press, sight))
  if #panel.lit() > 0 then
    local lit = table.concat(panel.lit(), "+") .. " staying lit"
    text = text == "nothing" and lit or text .. " and then " .. lit
  end
  return text .. (sight.is_listening and "" or " (it no longer read the buttons)")
end

--- From the showing of this round's series until the game had answered the latest press.
---@param press RubricPress
---@param sight RubricSight
---@return RubricPeriod
function Game:time_of_round(press, sight)
  local last = sight.flashes[math.min(#sight.flashes, 2 * #self.series.colours + 8)]
  local ended_at = math.max(press.released_at + 1000, last and last.at + last.duration or 0)
  return panel.period(math.max(self.series.at - 200, 0), math.min(now(), ended_at + 500))
end

---@param answer { colour: string, button: string }[] the entries made
---@param press RubricPress the last of them
---@param problem string
---@param sight RubricSight
---@return false
function Game:lose(answer, press, problem, sight)
  if self.unheeded then
    local silence = "button %s did nothing, though other buttons light their LED; "
    problem = silence:format(self.unheeded) .. problem
  end
  self.problem = self.if_echoed or { text = problem, during = self:time_of_round(press, sight) }
  self.is_miscounted = self.is_miscounted or self.if_echoed ~= nil
  self.has_stopped = not sight.is_listening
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

--- Notes whether the game has shown any sign of a right press.
---@param press RubricPress
---@param sight RubricSight
function Game:note_echo(press, sight)
  local first = sight.flashes[1]
  if rhythm.may_be_echo(first, press) and first.name == press.colour then
    -- Some games blink one LED to say "right" or "wrong", whichever button it was.
    local blinks = sight.flashes[2] and sight.flashes[2].name == first.name
    echoed[press.colour] = echoed[press.colour] or not blinks or nil
  elseif not first and sight.is_listening and next(echoed) and not echoed[press.colour] then
    self.unheeded = self.unheeded or wiring.button_for(press.colour)
  end
end

---@param press RubricPress
---@param sight RubricSight
---@return string
---@return boolean? is_miscounted
function Game:describe_missing_round(press, sight)
  local wanted, flashes = #self.series.colours + 1, answer_to(press, sight)
  local text = "the right answer to %s was followed by %s, not by a series of %d"
  text = text:format(self:describe_round(), describe(press, sight), wanted)
  local count_with_signal = #flashes
  flashes = rhythm.round_in(flashes, self.series, signal, self.first_length)
  local is_round = #flashes > 0
    and not (self.round > 1 and rhythm.is_signal(flashes, self.series, self.has_extended))
  if sight.is_listening and #flashes ~= wanted and is_round then
    local count = #flashes == 1 and "1 flash" or #flashes .. " flashes"
    text = ("round %d had %s, not %d: %s"):format(self.round + 1, count, wanted, text)
    self.has_shrunk = #flashes < math.min(wanted - 1, count_with_signal)
    return text, #flashes >= wanted - 1 or self.has_shrunk
  end
  return text
end

---@param answer { colour: string, button: string }[]
---@param press RubricPress
---@param may_repeat boolean the same round may come again, with a series of the same length
---@return boolean
function Game:await_next_round(answer, press, may_repeat)
  local lengths, quiet = self:next_lengths(), math.max(self.style.quiet, 2500)
  lengths[#lengths + 1] = may_repeat and #self.series.colours or nil
  local patience = not ends_busy[self.round] and longest_fanfare or nil
  local starter = self:starter_of_rounds()
  local series, sight = self:await_series(press, lengths, quiet, patience, starter)
  -- A game that first asks for its start button in a late round is over, and has kept its level.
  if not (series or starter) and self.starter and self.round < fewest_rounds then
    series, sight = self:start_round(self.starter, lengths, quiet, sight)
  end
  ends_busy[self.round] = self.round >= 3 and not sight.is_listening
  self:note_echo(press, sight)
  local problem, is_miscounted = self:describe_missing_round(press, sight)
  if not series then
    self.is_miscounted, self.is_over = is_miscounted, true
    self.has_repeated = self.has_repeated
      or rhythm.next_series(sight.flashes, #self.series.colours, self.series, press) ~= nil
    self.may_be_won = self.round >= fewest_rounds and not self.unheeded
    return self:lose(answer, press, problem, sight)
  elseif #series.colours == #self.series.colours then
    self.before_repeats = self.before_repeats or self.series
    self.series, self.has_extended, self.has_repeated = series, false, true
    return true
  end
  -- The entries before the last have shown whether the game echoes, if there were any.
  local may_echo = self.is_echoed or #answer == 1
  local further_flashes = #answer_to(press, sight) - #series.colours
  local is_short = may_echo and series.is_doubtful and further_flashes < 0
  self.if_echoed = is_short and { text = problem, during = self:time_of_round(press, sight) } or nil
  for _, entry in ipairs(answer) do
    wiring.note_success(entry.colour, entry.button, false)
  end
  for _, entry in ipairs(self.last_answer) do
    wiring.note_success(entry.colour, entry.button, true)
  end
  self.has_extended = self.has_extended and rhythm.extends(series, self.series)
  self.series, self.round, self.last_answer = series, self.round + 1, answer
  self.before_repeats, signal = nil, further_flashes
  self:note_colours()
  self.pause, self.turnaround = math.max(self.pause, sight.pause), now() - press.at
  return true
end

--- True if what looked like the wrong echo of a last entry was the start of the next round.
---@param press RubricPress
---@param button_name string
---@return boolean
function Game:overrules_echo(press, button_name)
  local series = self:await_series(press, { #self.series.colours + 1 }, self.style.quiet)
  local is_next = series ~= nil and series.at < press.released_at + rhythm.echo_delay
  if is_next then
    wiring.forget_echo(button_name)
  end
  return is_next
end

---@param before_last_entry fun()?
---@param may_repeat boolean
---@return boolean
function Game:answer_rightly(before_last_entry, may_repeat)
  local answer = {}
  self.unheeded = nil
  for index, colour in ipairs(self.series.colours) do
    local is_last = index == #self.series.colours
    if before_last_entry and is_last then
      before_last_entry()
    end
    answer[index] = { colour = colour, button = wiring.button_for(colour) }
    local press = self:press(answer[index].button, colour)
    if press.is_refuted and not (is_last and self:overrules_echo(press, answer[index].button)) then
      local problem = ("button %s did not light %s"):format(answer[index].button, colour)
      self.problem = { text = problem, during = panel.period(self.series.at, now()) }
      self.excuse = "refuted guess"
      return false
    elseif is_last then
      return self:await_next_round(answer, press, may_repeat)
    end
    local is_taken, sight = self:takes(press)
    self:note_echo(press, sight)
    if not is_taken then
      local problem = "entry %d of %s was right, but it was followed by %s"
      problem = problem:format(index, self:describe_round(), describe(press, sight))
      return self:lose(answer, press, problem, sight)
    end
  end
  return false
end

--- Answers rightly. True if the game then shows a longer series, and waits.
---@param before_last_entry fun()?
---@return boolean
function Game:win_round(before_last_entry)
  local round, repeats = self.round, self.most_growth > 1 and self.style.repeats or 0
  while self:answer_rightly(before_last_entry, repeats > 0) do
    if self.round > round then
      return true
    end
    before_last_entry, repeats = nil, repeats - 1
  end
  return false
end

--- Does nothing for longer than a round takes. True if the game went on to the next all the same.
---@return boolean
function Game:goes_on_alone()
  local no_press = { at = now(), released_at = -math.huge, is_echoed = false }
  return self:await_series(no_press, self:next_lengths(), self.turnaround + 1000) ~= nil
end

return Game

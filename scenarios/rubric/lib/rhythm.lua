-- Finds a series among the flashes that a game made: echoes, animations and all.
-- A series comes last, and keeps one rhythm; what comes before it has another, or a pause after it.

---@class RubricSeries
---@field colours string[]
---@field at number when it began
---@field step number how long each colour was lit
---@field gap number the darkness before the last colour
---@field is_doubtful boolean? it is out of rhythm, or begins with what may be an echo

local rhythm = {}

--- An echo begins at the latest this long after the release.
rhythm.echo_delay = 150

local function is_like(first, second, share)
  return math.abs(first - second) <= share * math.max(first, second) + 25
end

local function gap_before(flashes, index)
  local previous = flashes[index - 1]
  return flashes[index].at - previous.at - previous.duration
end

local function is_like_previous(flashes, index)
  local previous = flashes[index - 1]
  return previous ~= nil
    and not previous.is_chord
    and is_like(previous.duration, flashes[index].duration, 0.15)
end

-- Some games flash all their LEDs to say "your turn".
local function without_last_chords(flashes)
  local last = #flashes
  while last > 0 and flashes[last].is_chord do
    last = last - 1
  end
  return table.move(flashes, 1, last, 1, {})
end

local function length_of_last_run(flashes)
  local last = #flashes
  local first = last
  while first > 1 and is_like_previous(flashes, first) do
    local gap = gap_before(flashes, first)
    if first < last and not is_like(gap, gap_before(flashes, first + 1), 0.25) then
      break
    end
    first = first - 1
  end
  local is_after_animation = first == last - 1
    and is_like_previous(flashes, first)
    and gap_before(flashes, last) > 2 * gap_before(flashes, first) + 100
  return is_after_animation and 1 or math.min(last, last - first + 1)
end

---@return RubricSeries
local function last_of(flashes, length)
  local colours = {}
  for index = 1, length do
    colours[index] = flashes[#flashes - length + index].name
  end
  local gap = length > 1 and gap_before(flashes, #flashes) or 0
  local at = flashes[#flashes - length + 1].at
  return { colours = colours, at = at, step = flashes[#flashes].duration, gap = gap }
end

--- The series that a game opens with, if these flashes may end with one.
---@param flashes RubricFlash[]
---@param length integer? taken from the rhythm unless given
---@return RubricSeries?
function rhythm.first_series(flashes, length)
  flashes = without_last_chords(flashes)
  length = length or length_of_last_run(flashes)
  return length > 0 and length <= #flashes and last_of(flashes, length) or nil
end

local function starts_with(colours, start)
  for index = 1, math.min(#colours, #start) do
    if colours[index] ~= start[index] then
      return false
    end
  end
  return true
end

-- With no gap between colours, a repeated one is a single long flash.
local function split_long_flashes(flashes, step)
  local split = {}
  for _, flash in ipairs(flashes) do
    local count = flash.is_chord and 1 or math.max(1, math.floor(flash.duration / step + 0.5))
    local duration = flash.duration / count
    for part = 0, count - 1 do
      local at = flash.at + part * duration
      split[#split + 1] =
        { name = flash.name, at = at, duration = duration, is_chord = flash.is_chord }
    end
  end
  return split
end

---@class RubricPress
---@field colour string? the LED that the button is thought to answer
---@field at number
---@field released_at number
---@field is_refuted boolean? it lit another LED than that of its colour
---@field is_echoed boolean the game is known to echo presses

--- True if the flash began with the press, or just after it.
---@param flash RubricFlash?
---@param press RubricPress
---@return boolean
function rhythm.may_be_echo(flash, press)
  return flash ~= nil and not flash.is_chord and flash.at < press.released_at + rhythm.echo_delay
end

-- Two laps or more of a blink or a chase. The last flash may be the first round of a new game.
local function is_pattern(names)
  for lap = 1, (#names - 1) // 2 do
    if starts_with(table.move(names, lap + 1, #names - 1, 1, {}), names) then
      return true
    end
  end
  return false
end

---@return RubricSeries?
local function series_in(flashes, length, previous, press)
  if #flashes < length then
    return nil
  end
  for index = #flashes - length + 1, #flashes do
    if flashes[index].is_chord then
      return nil
    end
  end
  local series = last_of(flashes, length)
  local goes_on = starts_with(series.colours, previous.colours)
  -- Some games show their first round with code of its own, and at another pace.
  local slowest = #previous.colours == 1 and goes_on and 2.5 or 1.6
  if series.step < 0.4 * previous.step or series.step > slowest * previous.step then
    return nil
  end
  local run = length_of_last_run(flashes)
  -- One that has grown by more than one could as well be an animation, but for how it starts. A new
  -- one must have the very pace of a long one before it.
  local is_redrawn = #previous.colours >= 3
    and is_like(series.step, previous.step, 0.1)
    and is_like(series.gap, previous.gap, 0.1)
    and not is_pattern(series.colours)
  if length > #previous.colours + 1 and not ((goes_on or is_redrawn) and run >= length) then
    return nil
  end
  series.is_doubtful = run < length
  local fits
  if #flashes == length and rhythm.may_be_echo(flashes[1], press) then
    -- A game that echoes has shown one colour too few, unless the echo ran into the first.
    series.is_doubtful = true
    fits = goes_on and (not press.is_echoed or flashes[1].duration > series.step + 50)
  elseif #flashes == length + 1 and flashes[1].name == press.colour then
    fits = run >= length or goes_on or (length == 2 and is_like_previous(flashes, 3))
  else
    local follows_signal = run == length + 1 and flashes[#flashes - length].is_cut
    fits = run == length or follows_signal or (#flashes == length and goes_on)
  end
  return fits and series or nil
end

--- The series of this length that the flashes since a press end with, if they do.
---@param flashes RubricFlash[]
---@param length integer
---@param previous RubricSeries
---@param press RubricPress
---@return RubricSeries?
function rhythm.next_series(flashes, length, previous, press)
  flashes = without_last_chords(flashes)
  local plain = series_in(flashes, length, previous, press)
  -- A first round of one flash does not tell whether the game leaves gaps.
  local has_gaps = plain and plain.gap >= 25 and not plain.is_doubtful and #previous.colours == 1
  if plain and has_gaps and plain.colours[1] == previous.colours[1] then
    return plain
  elseif previous.gap < 25 then
    -- Some games also speed up from round to round.
    for _, step in ipairs { previous.step, previous.step * 0.8 } do
      local split = split_long_flashes(flashes, step)
      local series = #split > #flashes and series_in(split, length, previous, press)
      if series and series.gap < 25 then
        return series
      end
    end
  end
  return plain
end

local function is_one_series(flashes, previous, share)
  for _, flash in ipairs(flashes) do
    if flash.is_chord or not is_like(flash.duration, previous.step, share) then
      return false
    end
  end
  return true
end

--- The flashes that look like a round of any length: all of them, or those after the usual signal.
---@param flashes RubricFlash[]
---@param previous RubricSeries
---@param signal integer? how many further flashes come with a series
---@param first_length integer
---@return RubricFlash[]
function rhythm.round_in(flashes, previous, signal, first_length)
  if is_one_series(flashes, previous, 0.5) then
    return flashes
  end
  local rest = without_last_chords(flashes)
  local run = table.move(rest, #rest - length_of_last_run(rest) + 1, #rest, 1, {})
  local may_be_new_game = #run == first_length and #run < #previous.colours
  local is_round = #flashes - #run == signal and not may_be_new_game
  return is_round and is_one_series(run, previous, 0.2) and run or {}
end

--- True if a series begins with the one before it.
---@param series RubricSeries
---@param previous RubricSeries
---@return boolean
function rhythm.extends(series, previous) return starts_with(series.colours, previous.colours) end

--- True if flashes of the wrong number are more like a signal for a win than like a next round.
---@param flashes RubricFlash[]
---@param previous RubricSeries
---@param has_extended boolean each series so far began with the one before it
---@return boolean
function rhythm.is_signal(flashes, previous, has_extended)
  local names, colours = last_of(flashes, #flashes).colours, previous.colours
  local lacks_first = #names == #colours
    and starts_with(names, table.move(colours, 2, #colours, 1, {}))
  return not (starts_with(names, colours) or lacks_first) and (has_extended or is_pattern(names))
end

--- Flashes in words, for a message.
---@param flashes RubricFlash[]
---@return string
function rhythm.describe(flashes)
  local most = 12
  local words = { #flashes > most and "..." or nil }
  for index = math.max(1, #flashes - most + 1), #flashes do
    local flash, previous = flashes[index], flashes[index - 1]
    if #words > 0 and previous and previous.is_chord and gap_before(flashes, index) < 0 then
      words[#words] = words[#words] .. "+" .. flash.name
    else
      words[#words + 1] = flash.name
    end
  end
  return #words > 0 and table.concat(words, " ") or "nothing"
end

return rhythm

-- Eyes and a finger for an unknown game. Nothing here fails: the caller judges what was seen.
local copy_of = require "copy_of"
local lights = require "lights"
local wiring = require "wiring"

---@class RubricFlash
---@field name string
---@field at number
---@field duration number
---@field is_chord boolean? lit together with another LED, so no part of a series
---@field is_cut boolean? it ran into such a flash, or on from one

---@class RubricSight
---@field flashes RubricFlash[]
---@field is_listening boolean the game has come to rest, and reads its buttons
---@field is_attracting boolean? it keeps flashing, but has read its buttons meanwhile
---@field pause number the longest rest, with the buttons being read, that more light followed

---@class RubricBranch The run from one restore to the next.
---@field ending RubricSave? as it was left

---@class RubricSave
---@field board SavedBoard
---@field lamps table<string, boolean>
---@field powered_at number
---@field previously_powered_at number

---@class RubricPeriod
---@field from number
---@field to number
---@field branch RubricBranch

local panel = {}

local light = lights.by_name

local glance_interval = 50
-- A game may begin to listen by interrupts, which no wait notices.
local longest_doze = 250
-- No game is known to read its buttons more seldom than this while it waits for one.
local longest_poll_interval = 1100
-- An LED that stays lit this long is a lamp, not a flash.
local longest_flash = 1600
-- LEDs that are switched within this time are switched together.
local chord_lag = 25

-- The LEDs that were lit when the game last came to rest, and have been ever since.
local lamps = {}
local powered_at, previously_powered_at = 0, 0
---@type RubricBranch
local branch = {}
-- The LEDs that have lit, also in runs that were taken back.
local has_lit = {}
local has_closed_switches = false

local function note_lit()
  for _, name in ipairs(wiring.leds) do
    has_lit[name] = has_lit[name] or #light[name]:flashes { since = 0 } > 0
  end
end

local function by_time(first, second) return first.at < second.at end

local function are_together(one, other)
  return math.abs(one.at - other.at) < chord_lag
    and math.abs(one.duration - other.duration) < chord_lag
end

-- With no gap between a signal on several LEDs and a single flash, one LED simply stays lit.
local function cut_at_chords(flashes)
  local pieces = {}
  for index = 2, #flashes do
    local chord = flashes[index]
    local near = are_together(flashes[index - 1], chord) and #wiring.leds or 0
    for place = math.max(1, index - near), math.min(#flashes, index + near) do
      local flash = flashes[place]
      local before = chord.at - flash.at
      local after = flash.duration - before - chord.duration
      if math.min(before, after) > -chord_lag and math.max(before, after) > 2 * chord_lag then
        for _, part in ipairs { { flash.at, before }, { chord.at + chord.duration, after } } do
          local piece = { name = flash.name, at = part[1], duration = part[2], is_cut = true }
          pieces[#pieces + 1] = piece.duration > 2 * chord_lag and piece or nil
        end
        flash.at, flash.duration = chord.at, chord.duration
      end
    end
  end
  if #pieces > 0 then
    table.move(pieces, 1, #pieces, #flashes + 1, flashes)
    table.sort(flashes, by_time)
  end
end

local function mark_chords(flashes)
  for index, flash in ipairs(flashes) do
    for later = index + 1, math.min(#flashes, index + #wiring.leds) do
      local other = flashes[later]
      local overlap = math.min(flash.at + flash.duration, other.at + other.duration) - other.at
      if overlap > math.max(flash.duration, other.duration) / 2 then
        flash.is_chord, other.is_chord = true, true
      end
    end
  end
end

-- A flash at power-on looks like the end of a light that was on before, so it is cut free.
local function flashes_of(name, since)
  if since ~= powered_at then
    return light[name]:flashes { since = since }
  end
  local flashes = {}
  for _, flash in ipairs(light[name]:flashes { since = previously_powered_at }) do
    local at = math.max(flash.at, since)
    local duration = flash.at + flash.duration - at
    if flash.at >= since or duration > 30 then
      flashes[#flashes + 1] = { name = name, at = at, duration = duration }
    end
  end
  return flashes
end

--- Starts the game afresh.
---@param closes_switches boolean? they then stay closed for the whole game
function panel.cycle_power(closes_switches)
  has_closed_switches = has_closed_switches or closes_switches == true
  for name in pairs(has_closed_switches and wiring.switches or {}) do
    button[name][closes_switches and "down" or "up"](button[name])
  end
  power.cycle()
  previously_powered_at, powered_at, lamps = powered_at, now(), {}
end

---@return RubricSave
function panel.save()
  return {
    board = save_board(),
    lamps = copy_of(lamps),
    powered_at = powered_at,
    previously_powered_at = previously_powered_at,
  }
end

---@param saved RubricSave
function panel.restore(saved)
  note_lit()
  branch.ending, branch = panel.save(), {}
  restore_board(saved.board)
  lamps = copy_of(saved.lamps)
  powered_at, previously_powered_at = saved.powered_at, saved.previously_powered_at
end

--- Gives what a trial gives, and takes back what it did to the board.
---@generic T
---@param trial fun(): T
---@return T
function panel.trying(trial)
  local before = panel.save()
  local result = trial()
  panel.restore(before)
  return result
end

--- A stretch of the run that a failure may tell of, even after it has been taken back.
---@param from number
---@param to number
---@return RubricPeriod
function panel.period(from, to) return { from = from, to = to, branch = branch } end

--- Brings back the run in which that period lies, so that the report shows it.
---@param period RubricPeriod
function panel.return_to(period)
  if period.branch ~= branch then
    panel.restore(period.branch.ending)
  end
end

--- The finished flashes of the game's LEDs, in order.
---@param since number
---@return RubricFlash[]
function panel.flashes(since)
  local flashes = {}
  for _, name in ipairs(wiring.leds) do
    local own = flashes_of(name, since)
    table.move(own, 1, #own, #flashes + 1, flashes)
  end
  table.sort(flashes, by_time)
  cut_at_chords(flashes)
  mark_chords(flashes)
  return flashes
end

--- True if a press of this button would be noticed before long.
---@param name string
---@param since number? earlier reads do not count
---@return boolean
function panel.is_live(name, since)
  local read_at = button[name]:last_read() or -math.huge
  -- A read from before the power was cut says nothing of this game.
  local is_polled = read_at > math.max(since or powered_at, now() - longest_poll_interval)
  return is_polled or button[name]:has_interrupt()
end

-- The latest time at which the game was reading its buttons. One interrupt alone is a start or a
-- reset button, and says nothing of the colours.
local function listened_at()
  local interrupts, latest = 0, -math.huge
  for _, name in ipairs(wiring.buttons) do
    if button[name]:has_interrupt() then
      interrupts = interrupts + 1
    else
      latest = math.max(latest, button[name]:last_read() or latest)
    end
  end
  return interrupts >= math.min(3, wiring.colours) and now() or latest
end

local changes = { leds = lights.parts }
local changes_and_reads = { leds = lights.parts, buttons = wiring.buttons }

-- Waits for the next glance that can show news: that after a change of the LEDs or, while the game
-- is busy, after a read. Gives whether there was one, and until when the game listened before it.
local function doze(is_listening, rest_to_come)
  local began_at = now()
  local glances = is_listening and math.max(1, rest_to_come // glance_interval) or math.huge
  local longest = math.min(glances * glance_interval, longest_doze)
  local has_news = wait_for_activity(longest, is_listening and changes or changes_and_reads)
  local listened_until = listened_at()
  if has_news then
    wait(glance_interval - (now() - began_at) % glance_interval)
  end
  return has_news, listened_until > began_at and listened_until or nil
end

-- Gives a text that changes whenever the LEDs do, and whether one that is no lamp is lit.
local function glance(since)
  local state, is_flashing = "", false
  for _, name in ipairs(wiring.leds) do
    local is_on = light[name]:is_on()
    lamps[name] = is_on and lamps[name]
    is_flashing = is_flashing or (is_on and not lamps[name])
    state = state .. (is_on and "+" or "-") .. #light[name]:flashes { since = since }
  end
  return state, is_flashing
end

--- Lets the game run until it waits for a button, or until `limit` has passed.
--- `quiet` tells from the flashes so far how long the LEDs must rest before it counts as waiting.
---@param since number
---@param limit number
---@param quiet fun(flashes: RubricFlash[]): number
---@param gives_up (fun(rest: number, flashes: RubricFlash[]): boolean)? ends it sooner
---@return RubricSight
function panel.observe(since, limit, quiet, gives_up)
  local deadline, glanced_at, changed_at = now() + limit, now(), now()
  -- The glance comes first, as it lets a flash that has only just ended be seen whole.
  local state, is_flashing = glance(since)
  local sight = { flashes = panel.flashes(since), is_listening = false, pause = 0 }
  local needed_rest = quiet(sight.flashes)
  local is_listening, reads, rest = listened_at() > now() - glance_interval, 0, 0
  local function rest_to_come()
    return math.max(needed_rest, is_flashing and longest_flash or 0) - (now() - changed_at)
  end
  while now() < deadline and not firmware.is_halted() do
    -- A glance takes time when an LED has only just gone dark, and another may change meanwhile.
    local is_stale, old_state = now() > glanced_at or #lights.dim > 0, state
    local has_news, listened_until = doze(is_listening, reads > 0 and rest_to_come() or 0)
    glanced_at = now()
    if has_news or is_stale then
      state, is_flashing = glance(since)
    end
    local latest_read = has_news and listened_at() or listened_until or -math.huge
    is_listening = latest_read > glanced_at - glance_interval
    if state ~= old_state then
      sight.flashes = panel.flashes(since)
      rest = reads > 0 and listened_until and listened_until - changed_at or rest
      sight.pause = math.max(sight.pause, rest)
      needed_rest, changed_at, reads, rest = quiet(sight.flashes), now(), 0, 0
    elseif is_listening then
      -- A single read may be a passing look between two flashes.
      reads = reads + 1
      rest = now() - changed_at
      if reads >= 2 and rest_to_come() <= 0 then
        sight.is_listening = true
        break
      end
    elseif listened_until then
      rest = listened_until - changed_at
    end
    if gives_up and gives_up(is_flashing and 0 or now() - changed_at, sight.flashes) then
      break
    end
  end
  for _, name in ipairs(wiring.leds) do
    lamps[name] = sight.is_listening and light[name]:is_on()
  end
  return sight
end

--- Holds a button until the game has read it, and for `hold` more. Gives the time of the press.
---@param name string
---@param hold number
---@param patience number? how long the read may take to come
---@return number
function panel.press(name, hold, patience)
  local key = button[name]
  local pressed_at, longest = now(), patience or longest_poll_interval
  key:down()
  repeat
    wait(10)
  until (key:last_read() or -1) >= pressed_at or now() - pressed_at > longest
  wait(hold)
  key:up()
  return pressed_at
end

--- The game's LEDs that are lit now.
---@return string[]
function panel.lit()
  local names = {}
  for _, name in ipairs(wiring.leds) do
    names[#names + 1] = light[name]:is_on() and name or nil
  end
  return names
end

--- The game's LEDs that have not lit at all, in any attempt.
---@return string[]
function panel.never_lit()
  local names = {}
  note_lit()
  -- No game is meant to show every mix.
  for _, name in ipairs(wiring.primaries and {} or wiring.leds) do
    names[#names + 1] = not (has_lit[name] or light[name]:is_on()) and name or nil
  end
  return names
end

--- The LED that lit first since a press, if one lit alone.
---@param pressed_at number
---@return string?
function panel.first_light(pressed_at)
  local flash = panel.flashes(pressed_at)[1]
  if flash then
    return not flash.is_chord and flash.name or nil
  end
  local lit = {}
  for _, name in ipairs(wiring.leds) do
    lit[#lit + 1] = light[name]:is_on() and not lamps[name] and name or nil
  end
  return #lit == 1 and lit[1] or nil
end

return panel

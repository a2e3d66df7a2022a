-- Gets an unknown game started: by waiting, by a button or by a line of serial text.
local panel = require "panel"
local rhythm = require "rhythm"
local wiring = require "wiring"

local start = {}

-- Once the game has started, its opening is known not to take for ever.
local time_limit = 1000 * (params.opening_s or 180)
local least_time_limit = 40000
local longest_start = 0
local starts = 0
-- How long to look before trying something, when the game is dark, or shows off as it listens.
local longest_darkness = 2000
local longest_attract_mode = 6000
-- How long a game may go on reading its buttons, once everything has been tried, and still start.
local longest_idleness = 20000
-- An attract mode may heed its buttons only between two flashes, or two of its laps.
local extra_hold = 120
local long_hold = 8000
local time_to_see_release = 300
local most_menu_words = 4

local function button_nudges(style)
  local nudges, all = {}, {}
  for _, name in ipairs(wiring.buttons) do
    if not (style.closes_switches and wiring.switches[name]) then
      table.insert(nudges, name == wiring.start_button and 1 or #nudges + 1, { button = name })
    end
    all[#all + 1] = wiring.is_colour_button(name) and name or nil
  end
  table.insert(nudges, 1, table.remove(nudges, style.first_nudge or 1))
  table.insert(nudges, style.holds and 1 or #nudges + 1, { button = all[1], together = all })
  return nudges
end

-- The usual answers to a menu: before them any word that the game has put in quotes or brackets,
-- and after them the last words that it printed, which may be a list of choices.
local function serial_nudges()
  if params.start_text then
    return { { text = tostring(params.start_text) } }
  end
  local texts = {}
  for word in serial.text():sub(-400):gmatch "%f[%p][\"'%[(<](%w+)[\"'%])>]" do
    texts[#texts + 1] = word
  end
  table.move({ "1", "s", "start", "y", "S", "START" }, 1, 6, #texts + 1, texts)
  local words = {}
  for word in serial.text():sub(-400):gmatch "%a%a+" do
    words[#words + 1] = word
  end
  table.move(words, math.max(1, #words - most_menu_words + 1), #words, #texts + 1, texts)
  local nudges = {}
  for _, text in ipairs(texts) do
    -- The line end comes apart, as a game that reads with Serial.readString() would keep it.
    nudges[#nudges + 1] = { text = text, then_line_end = true }
  end
  return nudges
end

local function is_any_button_live(since)
  for _, name in ipairs(wiring.buttons) do
    if panel.is_live(name, since) then
      return true
    end
  end
  return false
end

-- Looks until the game waits, stays dark, or proves to be in an attract mode.
local function look(since, style, deadline)
  local function quiet() return style.quiet end
  -- The reads that saw a press end are no sign of an attract mode.
  local settled_at = now() + time_to_see_release
  local patience, live_since = math.max(longest_attract_mode, 5 * style.quiet), nil
  local sight = panel.observe(since, deadline - now(), quiet, function(rest, flashes)
    if #flashes == 0 and rest > math.max(longest_darkness, style.quiet + 500) then
      return true
    end
    -- An opening that has only just ended is no attract mode, however long it was.
    live_since = live_since or (is_any_button_live(settled_at) and now() or nil)
    return rest > patience or (rest < 200 and now() - (live_since or now()) > patience)
  end)
  sight.is_attracting = live_since ~= nil and #sight.flashes > 0 and not sight.is_listening
  return sight
end

-- The next thing to try, of those that the game could notice. Each is tried once in a lap.
local function next_nudge(tried, style, is_attracting)
  local lists = { button_nudges(style), serial.is_listening() and serial_nudges() or {} }
  if params.start_text then
    lists = { lists[2], lists[1] }
  end
  for lap = 1, 2 do
    for _, list in ipairs(lists) do
      for _, nudge in ipairs(list) do
        local kind = nudge.together and " all " or nudge.button and " button " or " text "
        local key = lap .. kind .. (nudge.button or nudge.text)
        if not tried[key] and (nudge.text or is_attracting or panel.is_live(nudge.button)) then
          tried[key] = true
          return nudge
        end
      end
    end
  end
end

-- Gives what the game did about it, less the echo of a press.
local function apply(nudge, since, style, deadline)
  if nudge.text then
    serial.send(nudge.text)
    local sight = look(since, style, deadline)
    if #sight.flashes > 0 or not nudge.then_line_end or not serial.is_listening() then
      return sight
    end
    serial.send "\n"
    return look(since, style, deadline)
  end
  local is_polled = not button[nudge.button]:has_interrupt()
  local hold = style.holds and long_hold or style.hold + extra_hold
  for _, name in ipairs(nudge.together or {}) do
    button[name]:down()
  end
  panel.press(nudge.button, hold, is_polled and longest_attract_mode or nil)
  for _, name in ipairs(nudge.together or {}) do
    button[name]:up()
  end
  local press = { released_at = now(), is_echoed = false }
  -- What flashed before the game read the press is the rest of its attract mode.
  local read_at = press.released_at - style.hold - extra_hold - 20
  local sight = look(math.max(since, read_at), style, deadline)
  local first = sight.flashes[1]
  local ended_with_press = first and math.abs(first.at + first.duration - press.released_at) < 50
  if ended_with_press and rhythm.may_be_echo(first, press) then
    table.remove(sight.flashes, 1)
  end
  return sight
end

--- Brings a freshly powered game to the point where it waits for its first answer.
---@param style RubricStyle
---@return RubricSeries? series
---@return string? starter the button that started it; or, with no series, what went wrong
function start.first_round(style)
  local began_at = now()
  local deadline = began_at + time_limit
  local since = began_at
  local sight = look(since, style, deadline)
  local tried, nudge, nudged_at = {}, nil, 0
  local has_flashed = false
  -- Many games take their seed from the time of the first press.
  local hesitation = starts * 137 % 700
  starts = starts + 1
  while now() < deadline and not firmware.is_halted() do
    has_flashed = has_flashed or #sight.flashes > 0
    local series = rhythm.first_series(sight.flashes, params.first_length or style.length)
    if series and sight.is_listening and (nudge or not style.nudges_first) then
      longest_start = math.max(longest_start, now() - began_at)
      time_limit = least_time_limit + 2 * longest_start
      return series, nudge and nudge.button
    end
    local untried = next_nudge(tried, style, sight.is_attracting)
    -- A flash may have begun just as the game was given up for dark.
    since = #sight.flashes == 0 and since or now()
    if untried then
      if untried.button then
        wait(nudge and 0 or hesitation)
        since = now()
      end
      nudge = untried
      sight = apply(nudge, since, style, deadline)
      nudged_at = now()
    elseif nudge and now() - nudged_at > longest_idleness and is_any_button_live() then
      break
    else
      sight = look(since, style, deadline)
    end
  end
  if has_flashed or #sight.flashes > 0 then
    return nil, "its LEDs flashed, but it never showed a series and then waited for the buttons"
  elseif #panel.lit() > 0 then
    return nil, "no LED flashed, and these stayed lit: " .. table.concat(panel.lit(), ", ")
  end
  return nil, "no LED flashed, whatever was pressed or typed"
end

return start

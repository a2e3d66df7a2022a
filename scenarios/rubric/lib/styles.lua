-- The ways to play, and which of them to try next when a game has gone badly.
local wiring = require "wiring"

---@class RubricStyle How to play. Times are in milliseconds.
---@field hold number how long a press lasts once it has been read
---@field spacing number the least rest between two presses
---@field quiet number the rest after which a game that reads its buttons has shown all it will
---@field least_quiet number? the rest to wait for even after what looks like a whole series
---@field nudges_first boolean? what shows at power-on is an animation, not round one
---@field first_nudge integer? which button to try first, of those that may start the game
---@field length integer? of the first series
---@field closes_switches boolean? for the whole game
---@field holds boolean? it starts the game with a long press, at first of all the buttons
---@field repeats integer? how often a series may keep its length before it grows

local styles = {}

local hold = params.hold_ms or 80
local most_modes = 4
local most_repeats = 4

---@param style table what is unusual
---@return RubricStyle
local function usually(style)
  style.hold, style.spacing = style.hold or hold, style.spacing or 200
  style.quiet = style.quiet or 1200
  return style
end

local slow = usually { hold = hold + 120, spacing = 600 }

--- The quickest way to give an answer, and the slowest.
---@type RubricStyle[]
styles.paces = { usually { spacing = 50 }, slow }

local all = {
  usually {},
  usually { nudges_first = true },
  usually { spacing = 100, quiet = 400, length = 1 },
  usually { hold = slow.hold, spacing = slow.spacing, quiet = 3600, least_quiet = 3600 },
  usually { hold = slow.hold, spacing = slow.spacing, quiet = 12000 },
  usually { nudges_first = true, holds = true },
}
local doubt_that_closes = #all
for _, nudges_first in ipairs(next(wiring.switches) and { false, true } or {}) do
  all[#all + 1] = usually { closes_switches = true, nudges_first = nudges_first }
end
-- The button that starts a game may also choose among its modes.
for number = 2, math.min(#wiring.buttons, most_modes) do
  all[#all + 1] = usually { nudges_first = true, first_nudge = number }
end
if wiring.start_button or params.start_text then
  all[1], all[2] = all[2], all[1]
end

styles.count = #all

--- Each whole doubt moves on to the next style.
styles.doubt = 0

---@return RubricStyle
function styles.current() return all[math.floor(styles.doubt) % #all + 1] end

--- Moves on to closing the switches. False if there are none, or if that has been tried.
---@return boolean
function styles.skip_to_switches()
  local is_untried = next(wiring.switches) ~= nil and styles.doubt < doubt_that_closes
  styles.doubt = is_untried and doubt_that_closes or styles.doubt
  return is_untried
end

local function doubt_after(game)
  if game.excuse == "refuted guess" or game.excuse == "dead colour" then
    return 0
  elseif game.excuse == "new colour" then
    return game.unheeded and 0 or 0.2
  elseif game.excuse == "guess" then
    return game.round == 1 and 0.35 or 0.1
  end
  return game.unheeded and 0.35 or 1
end

--- Blames the current style for a lost game, as far as nothing else explains that.
---@param game RubricGame|table
---@param is_sure boolean of the buttons that it was played with
function styles.note_loss(game, is_sure)
  local style = styles.current()
  if game.has_repeated and is_sure and not style.repeats then
    style.repeats = most_repeats
  else
    styles.doubt = styles.doubt + doubt_after(game)
  end
end

return styles

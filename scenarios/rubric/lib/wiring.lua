-- Works out which LEDs are the game's colours, and which button answers each.
-- Names and the board file's order give the first guess; play then confirms or refutes it.
local copy_of = require "copy_of"

local wiring = {}

local most_spares = 2

local status_words = "status power error fail wrong lose lost win ok right correct success builtin"
local start_words = "start begin play go new inicio iniciar comecar jouer"
local reset_words = "reset restart"
local control_words = start_words .. " " .. reset_words .. " mode menu joker select level"
local kind_words = "led leds lamp light button btn but key switch sw botao boton bouton"

---@param name string
---@return string[]
local function words_of(name)
  local words = {}
  for word in name:gsub("(%l)(%u)", "%1 %2"):gsub("(%a)(%d)", "%1 %2"):lower():gmatch "%w+" do
    words[#words + 1] = word
  end
  return words
end

local function is_among(word, list) return (" " .. list .. " "):find(" " .. word .. " ") ~= nil end

local function has_word(name, list)
  for _, word in ipairs(words_of(name)) do
    if is_among(word, list) then
      return true
    end
  end
  return false
end

local stems = {}

-- "red_led" and "btnRed" have the same stem.
local function stem_of(name)
  if not stems[name] then
    local stem = ""
    for _, word in ipairs(words_of(name)) do
      stem = stem .. (is_among(word, kind_words) and "" or word)
    end
    stems[name] = stem ~= "" and stem or name
  end
  return stems[name]
end

local function names_in_order(parts)
  local names = {}
  for name in pairs(parts) do
    names[#names + 1] = name
  end
  table.sort(names, function(first, second) return parts[first].index < parts[second].index end)
  return names
end

-- Those that pass the test, if there is one for each colour; otherwise all.
local function narrowed(names, test)
  local kept = {}
  for _, name in ipairs(names) do
    kept[#kept + 1] = test(name) and name or nil
  end
  return #kept >= (params.colours or 4) and kept or names
end

local function names_from(list)
  local names = {}
  for index, name in ipairs(list) do
    names[index] = tostring(name)
  end
  return names
end

--- Every button, in the board file's order.
---@type string[]
wiring.buttons = names_in_order(button)

local function has_namesake(led_name)
  for _, name in ipairs(wiring.buttons) do
    if stem_of(name) == stem_of(led_name) then
      return true
    end
  end
  return false
end

local function is_no_status(name) return not has_word(name, status_words) end
local function is_no_control(name) return not has_word(name, control_words) end

--- The LEDs that are lit together to mix the colours, as those of an RGB LED are.
---@type string[]?
wiring.primaries = params.mixes_colours and names_in_order(led) or nil

--- For each mix, such as "red+green", a bit for each of its primaries.
---@type table<string, integer>
wiring.mixes = {}

local function name_mixes(primaries)
  local names = {}
  for bits = 1, (1 << #primaries) - 1 do
    local parts = {}
    for index, name in ipairs(primaries) do
      parts[#parts + 1] = bits >> index - 1 & 1 == 1 and name or nil
    end
    names[bits] = table.concat(parts, "+")
    wiring.mixes[names[bits]] = bits
  end
  return names
end

--- The LEDs, or their mixes, that may be colours of a series.
---@type string[]
wiring.leds = params.leds and names_from(params.leds)
  or wiring.primaries and name_mixes(wiring.primaries)
  or narrowed(narrowed(names_in_order(led), has_namesake), is_no_status)

local colour_buttons = params.buttons and names_from(params.buttons)
  or narrowed(wiring.buttons, is_no_control)

--- How many colours the game has. Unless the params say, a fifth LED may be a lamp.
---@type integer
wiring.colours = params.colours
  or params.leds and #wiring.leds
  or math.min(#wiring.leds, #colour_buttons, 4)

--- A button whose name says that it starts the game.
---@type string?
wiring.start_button = params.start_button and tostring(params.start_button)
for _, name in ipairs(wiring.buttons) do
  wiring.start_button = wiring.start_button or (has_word(name, start_words) and name or nil)
end

local function position_of(names, wanted)
  for position, name in ipairs(names) do
    if name == wanted then
      return position
    end
  end
end

--- False for a control, and for an input that is left over beside the colours.
---@param name string
---@return boolean
function wiring.is_colour_button(name)
  return (position_of(colour_buttons, name) or math.huge) <= wiring.colours
end

--- The other inputs, each of which may be a switch that must stay closed.
---@type table<string, boolean>
wiring.switches = {}
for _, name in ipairs(wiring.buttons) do
  wiring.switches[name] = not (wiring.is_colour_button(name) or has_word(name, reset_words)) or nil
end

-- What play has shown.
local known = {
  echo_of = {}, -- the LED that each button lit
  answered = {}, -- the LED that it surely answers
  blame = {}, -- for each pair, how much its losses outweigh its wins
  is_refuted = {}, -- the buttons that lit another LED than their namesake
}
-- The button that is being tried for an LED, whatever else is known.
local supposed = {}

-- An LED that lights for two buttons is the start of an animation, not their echo.
local function true_echo_of(button_name)
  for other, led_name in pairs(known.echo_of) do
    if other ~= button_name and led_name == known.echo_of[button_name] then
      return nil
    end
  end
  return known.echo_of[button_name]
end

-- `avrhil grade --find-wiring` says when it could not tell which button belongs to which LED.
local function are_namesakes(led_name, button_name)
  return stem_of(led_name) == stem_of(button_name) and not params.pairs_are_guessed
end

local function key_of(led_name, button_name) return led_name .. "\n" .. button_name end

local function likelihood(led_name, button_name)
  local distance = position_of(wiring.leds, led_name) - position_of(colour_buttons, button_name)
  if params.buttons then
    return -math.abs(distance)
  end
  local score = 1.5 / (1 + math.abs(distance)) - (known.blame[key_of(led_name, button_name)] or 0)
  if are_namesakes(led_name, button_name) then
    score = score + (params.pairs_are_named and math.huge or 6)
  elseif stem_of(led_name) == stem_of(button_name) then
    score = score + 1
  end
  local echo = true_echo_of(button_name)
  if echo then
    score = score + (echo == led_name and 4 or -4)
  end
  if known.answered[button_name] then
    score = score + (known.answered[button_name] == led_name and 8 or -8)
  end
  return score
end

--- The button most likely to answer an LED.
---@param led_name string
---@return string
function wiring.button_for(led_name)
  if supposed[led_name] then
    return supposed[led_name]
  end
  local best, best_score = colour_buttons[1], -math.huge
  for _, name in ipairs(colour_buttons) do
    local score = likelihood(led_name, name)
    if score > best_score then
      best, best_score = name, score
    end
  end
  return best
end

--- The LED that a button is thought to answer.
---@param button_name string
---@return string?
function wiring.led_for(button_name)
  local found
  for _, name in ipairs(wiring.leds) do
    local is_preferred = not found or known.answered[button_name] == name
    if is_preferred and wiring.button_for(name) == button_name then
      found = name
    end
  end
  return found
end

--- True when there is little doubt about the button for this LED.
---@param led_name string
---@return boolean
function wiring.is_sure(led_name)
  local name = wiring.button_for(led_name)
  local is_namesake = are_namesakes(led_name, name) and not known.is_refuted[name]
  return params.buttons ~= nil or known.answered[name] == led_name or is_namesake
end

--- True when the button for this LED is sure, or has lit it, or has won a round.
---@param led_name string
---@return boolean
function wiring.is_likely(led_name)
  local name = wiring.button_for(led_name)
  local has_won = (known.blame[key_of(led_name, name)] or 0) < 0
  return wiring.is_sure(led_name) or true_echo_of(name) == led_name or has_won
end

--- True once play has shown beyond doubt that the button for this LED works, and answers it.
---@param led_name string
---@return boolean
function wiring.is_proven(led_name)
  return known.answered[wiring.button_for(led_name)] == led_name
end

--- The colours that are known to have another button than this one.
---@param led_name string
---@param is_known fun(led_name: string): boolean
---@return string[]
function wiring.other_colours(led_name, is_known)
  local others, own = {}, wiring.button_for(led_name)
  for _, other in ipairs(wiring.leds) do
    others[#others + 1] = is_known(other) and wiring.button_for(other) ~= own and other or nil
  end
  return others
end

--- The buttons that are proven to answer other colours. None of them is a reset or a joker.
--- A short game that is always the same may prove none, and then the likely ones must do.
---@param led_name string
---@return string[]
function wiring.wrong_buttons_for(led_name)
  local names, proven = {}, wiring.other_colours(led_name, wiring.is_proven)
  local others = #proven > 0 and proven or wiring.other_colours(led_name, wiring.is_likely)
  for index, other in ipairs(others) do
    names[index] = wiring.button_for(other)
  end
  return names
end

--- Notes which LED lit at a press. True if that is news, and refutes the guess that it was for.
---@param led_name string the LED that the button was pressed for
---@param button_name string
---@param echo string?
---@return boolean
function wiring.note_echo(led_name, button_name, echo)
  -- A game with one RGB LED also says "right" and "wrong" with it.
  if wiring.primaries and echo ~= led_name then
    return false
  end
  local is_news = echo ~= nil and echo ~= known.echo_of[button_name]
  known.echo_of[button_name] = echo or known.echo_of[button_name]
  local refutes = is_news and echo ~= led_name and true_echo_of(button_name) ~= nil
  if echo and stem_of(led_name) == stem_of(button_name) then
    known.is_refuted[button_name] = refutes
  end
  return refutes
end

--- Takes back an echo that has proved to be something else.
---@param button_name string
function wiring.forget_echo(button_name)
  known.echo_of[button_name], known.is_refuted[button_name] = nil, nil
end

--- Notes a button that seemed to be accepted. It is sure once a later round has been won too.
---@param led_name string
---@param button_name string
---@param is_sure boolean
function wiring.note_success(led_name, button_name, is_sure)
  known.blame[key_of(led_name, button_name)] = -1
  known.answered[button_name] = is_sure and led_name or known.answered[button_name]
end

--- The free buttons with which a trial succeeds as this LED's. No guess is changed by it.
---@param led_name string
---@param succeeds fun(): boolean
---@return string[]
function wiring.buttons_that(led_name, succeeds)
  local names, before = {}, known
  for position, name in ipairs(colour_buttons) do
    if not before.answered[name] and position <= wiring.colours + most_spares then
      known = {}
      for kind, facts in pairs(before) do
        known[kind] = copy_of(facts)
      end
      supposed[led_name] = name
      names[#names + 1] = succeeds() and name or nil
    end
  end
  known, supposed[led_name] = before, nil
  return names
end

--- Notes the one button that is accepted for an LED. If none is, no button is to blame.
---@param led_name string
---@param button_name string?
function wiring.settle(led_name, button_name)
  for _, name in ipairs(colour_buttons) do
    known.blame[key_of(led_name, name)] = button_name and (name == button_name and -1 or 6) or nil
  end
end

--- Notes a button that may have lost the game.
---@param led_name string
---@param button_name string
---@param weight number
function wiring.note_failure(led_name, button_name, weight)
  local key = key_of(led_name, button_name)
  known.blame[key] = (known.blame[key] or 0) + weight
  -- Some games answer a wrong button by lighting the right LED.
  if known.echo_of[button_name] == led_name then
    known.echo_of[button_name] = nil
  end
end

return wiring

-- Goes back to a round that was lost, and answers it in other ways to see why.
local bookmarks = require "bookmarks"
local panel = require "panel"
local rhythm = require "rhythm"
local styles = require "styles"
local wiring = require "wiring"

local retries = {}

local function wins(bookmark)
  return panel.trying(function() return bookmarks.open(bookmark):win_round() end)
end

--- If just one colour's button was a guess, the same round shows which is right, or that none is.
---@param game RubricGame
---@param bookmark RubricBookmark
function retries.settle_guess(game, bookmark)
  local guessed
  for _, colour in ipairs(bookmark.game.series.colours) do
    if guessed and colour ~= guessed and not wiring.is_likely(colour) then
      return
    end
    guessed = not wiring.is_likely(colour) and colour or guessed
  end
  local winners = guessed and wiring.buttons_that(guessed, function() return wins(bookmark) end)
  if winners and #winners <= 1 then
    wiring.settle(guessed, winners[1])
    game.excuse = winners[1] and "refuted guess" or nil
  end
end

local function takes_first(bookmark, button_name)
  return panel.trying(function()
    local game = bookmarks.open(bookmark)
    local press = game:press(button_name, wiring.led_for(button_name))
    local is_taken, sight = game:takes(press)
    -- Any flash but an echo may be the first round of a new game.
    return is_taken and #sight.flashes <= (rhythm.may_be_echo(sight.flashes[1], press) and 1 or 0)
  end)
end

-- A signal for a win can look like one more round, but no first entry is right for that.
local function is_true_round(bookmark)
  local colour = bookmark.game.series.colours[1]
  for _, name in ipairs(wiring.wrong_buttons_for(colour)) do
    if takes_first(bookmark, name) then
      return false
    end
  end
  return takes_first(bookmark, wiring.button_for(colour))
end

--- True if the right answer to this round is lost before its last entry, at any pace.
---@param bookmark RubricBookmark
---@return boolean
function retries.is_refused(bookmark)
  for _, style in ipairs(styles.paces) do
    local is_taken = panel.trying(function()
      local game = bookmarks.open(bookmark)
      game.style = style
      return game:win_round() or game.is_over
    end)
    if is_taken then
      return false
    end
  end
  return is_true_round(bookmark)
end

return retries

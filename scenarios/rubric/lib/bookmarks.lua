-- Rounds that have been played, saved so that each can be answered in other ways without a replay.
local panel = require "panel"

---@class RubricPlace
---@field game RubricGame
---@field saved RubricSave

---@class RubricBookmark
---@field game RubricGame as it waited for the answer
---@field start RubricPlace
---@field last_entry RubricPlace? with all entries made but the last
---@field previous RubricBookmark? of the round before
---@field uses integer
---@field is_trusted boolean?

local bookmarks = {}

local most_trusted = 200

---@type RubricBookmark[]
local trusted = {}

--- Saves a game that waits for an answer.
---@param game RubricGame
---@return RubricBookmark
function bookmarks.make(game)
  local start = { game = game:copy(), saved = panel.save() }
  start.game.bookmark = nil
  return { game = start.game, start = start, previous = game.bookmark, uses = 0 }
end

--- Saves the same round again, when only its last entry is left to make.
---@param bookmark RubricBookmark
---@param game RubricGame
function bookmarks.note_last_entry(bookmark, game)
  bookmark.last_entry = { game = game:copy(), saved = panel.save() }
  bookmark.last_entry.game.entered = #game.series.colours - 1
end

--- Lets `find` give this round, now that its series is known to have been read rightly.
---@param bookmark RubricBookmark?
function bookmarks.trust(bookmark)
  if bookmark and not bookmark.is_trusted and #trusted < most_trusted then
    bookmark.is_trusted, trusted[#trusted + 1] = true, bookmark
  end
end

--- The least used of the rounds that suit, so that trials are spread over different series.
---@param suits fun(game: RubricGame): any
---@return RubricBookmark?
function bookmarks.find(suits)
  local best
  for _, bookmark in ipairs(trusted) do
    if suits(bookmark.game) and (not best or bookmark.uses < best.uses) then
      best = bookmark
    end
  end
  return best
end

--- Puts the board back to that round, and as near to the entry at `place` as was saved.
---@param bookmark RubricBookmark
---@param place integer?
---@return RubricGame
function bookmarks.open(bookmark, place)
  local nearest = place == #bookmark.game.series.colours and bookmark.last_entry or bookmark.start
  bookmark.uses = bookmark.uses + 1
  panel.restore(nearest.saved)
  return nearest.game:copy()
end

return bookmarks

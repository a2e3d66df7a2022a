-- Plays Memory by clicks, keys or buttons, knowing only the cards that it has seen.
local view = require "view"

---@alias MemoryHand "clicks"|"keys"|"buttons"

local player = {}

---@type MemoryHand[]
player.hands = { "clicks", "keys", "buttons" }

---@type MemoryHand
player.hand = "clicks"

---@type MemoryCard[]
player.cards = {}

--- What each card showed, by its number.
---@type table<integer, { shape: string, colour: string }>
player.seen = {}

local keys = { up = "\27[A", down = "\27[B", right = "\27[C", left = "\27[D", flip = " " }
local column_count = 4
local cursor = 1

--- Gives one command by its button, or else by its key.
---@param command "up"|"down"|"left"|"right"|"flip"
function player.give(command)
  if player.hand == "buttons" then
    button[command]:press()
  else
    serial.send(keys[command])
  end
end

--- Waits until a new game has been drawn, and forgets the last one.
---@param columns integer? 4 unless given
---@param rows integer? 4 unless given
---@return MemoryCard[]
function player.await_game(columns, rows)
  column_count = columns or 4
  cursor = 1
  player.cards = view.cards(column_count, rows or 4)
  player.seen = {}
  screen.expect(("Paires 0/%d"):format(#player.cards // 2))
  return player.cards
end

--- Asks for a card to be turned, and does not wait to see it.
---@param card MemoryCard
function player.pick(card)
  if player.hand == "clicks" then
    screen.click(card.row + math.random(0, 4), card.col + math.random(0, 8))
    return
  end
  local down = (card.number - 1) // column_count - (cursor - 1) // column_count
  local right = (card.number - 1) % column_count - (cursor - 1) % column_count
  for _ = 1, math.abs(down) do
    player.give(down > 0 and "down" or "up")
  end
  for _ = 1, math.abs(right) do
    player.give(right > 0 and "right" or "left")
  end
  cursor = card.number
  player.give "flip"
end

--- Turns a card, and remembers it.
---@param card MemoryCard
function player.turn(card)
  player.pick(card)
  local has_turned = wait("1s", function() return view.is_face_up(card) end)
  expect.that(has_turned, ("card %d turns face up"):format(card.number))
  local shape, colour = view.figure(card)
  player.seen[card.number] = { shape = shape, colour = colour }
end

--- True if both cards have been seen, with the same shape and the same colour.
---@param first MemoryCard
---@param second MemoryCard
---@return boolean
function player.are_twins(first, second)
  local one, other = player.seen[first.number], player.seen[second.number]
  if not one or not other or first == second then
    return false
  end
  return one.shape == other.shape and one.colour == other.colour
end

--- Turns the second card of a move, and waits for the verdict to be over. True for a match.
---@param first MemoryCard already turned
---@param second MemoryCard
---@return boolean
function player.finish_move(first, second)
  player.turn(second)
  if player.are_twins(first, second) then
    led.match:expect_on { within = "200ms" }
    return true
  end
  led.miss:expect_on { within = "200ms" }
  led.miss:expect_off { within = "2s" }
  wait("200ms", function() return not view.is_face_up(second) end)
  return false
end

--- Turns two cards. True for a match.
---@param first MemoryCard
---@param second MemoryCard
---@return boolean
function player.move(first, second)
  player.turn(first)
  return player.finish_move(first, second)
end

---@param card MemoryCard
---@return MemoryCard?
local function seen_twin_of(card)
  for _, other in ipairs(player.cards) do
    if player.are_twins(card, other) then
      return other
    end
  end
end

---@return MemoryCard?
local function next_unseen()
  for _, card in ipairs(player.cards) do
    if not player.seen[card.number] then
      return card
    end
  end
end

--- Plays with perfect memory until this many pairs are found, and gives the misses made.
---@param pair_count integer? all unless given
---@return integer
function player.find_pairs(pair_count)
  local misses, found = 0, 0
  while found < (pair_count or #player.cards // 2) do
    local first = next_unseen()
    expect.that(first, "every card has a twin") ---@cast first MemoryCard
    player.turn(first)
    local second = seen_twin_of(first) or next_unseen()
    expect.that(second, "every card has a twin") ---@cast second MemoryCard
    if player.finish_move(first, second) then
      found = found + 1
    else
      misses = misses + 1
      local twin = seen_twin_of(second)
      found = found + (twin and player.move(second, twin) and 1 or 0)
    end
  end
  return misses
end

--- Turns cards until it makes one miss, and gives those two, which can be missed again and again.
---@return MemoryCard first
---@return MemoryCard second
function player.miss()
  local face_down = {}
  for _, card in ipairs(player.cards) do
    face_down[#face_down + 1] = not view.is_face_up(card) and card or nil
  end
  local index = 1
  while player.move(face_down[index], face_down[index + 1]) do
    index = index + 2
  end
  return face_down[index], face_down[index + 1]
end

--- Clicks on a text, once it is on the screen.
---@param text string
function player.click_on(text)
  local match = screen.expect(text, { since = 0 })
  screen.click(match.row, match.col)
end

return player

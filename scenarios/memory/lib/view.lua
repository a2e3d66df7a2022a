-- Reads Memory's screen: where the cards are, what they show, the attempts bar and the stars.

---@class MemoryCard
---@field number integer from 1, row by row
---@field row integer of the card's top left cell
---@field col integer

local view = {}

view.card_width = 9
view.card_height = 5

local face_paper = "#ffffff"
local cursor_ink = "#ffff00"

--- The colour of one pixel. A cell holds two, so `y` counts half rows, from 1.
---@param x integer
---@param y integer
---@return string
function view.pixel(x, y)
  local cell = screen.cell((y + 1) // 2, x)
  local is_inked = cell.char == "█" or cell.char == (y % 2 == 1 and "▀" or "▄")
  return is_inked and cell.fg or cell.bg
end

--- The cards of a grid, which lies in the middle of the screen.
---@param columns integer
---@param rows integer
---@return MemoryCard[]
function view.cards(columns, rows)
  local cards = {}
  for index = 0, columns * rows - 1 do
    cards[index + 1] = {
      number = index + 1,
      row = (24 - 5 * rows) // 2 + 5 * (index // columns) + 1,
      col = (80 - 10 * columns) // 2 + 10 * (index % columns) + 1,
    }
  end
  return cards
end

--- What a card shows: the pixels of its figure, as text, and their colour.
---@param card MemoryCard
---@return string shape
---@return string colour
function view.figure(card)
  local top = 2 * card.row - 1
  local paper = view.pixel(card.col, top)
  local marks, ink = {}, paper
  for y = top + 1, top + 7 do
    for x = card.col + 1, card.col + 7 do
      local colour = view.pixel(x, y)
      marks[#marks + 1] = colour == paper and "." or "#"
      ink = colour == paper and ink or colour
    end
  end
  return table.concat(marks), ink
end

--- True once the card's last pixel is that of a face.
---@param card MemoryCard
---@return boolean
function view.is_face_up(card) return view.pixel(card.col + 8, 2 * card.row + 7) == face_paper end

--- The numbers of the cards that are face up.
---@param cards MemoryCard[]
---@return integer[]
function view.faces_up(cards)
  local numbers = {}
  for _, card in ipairs(cards) do
    if view.is_face_up(card) then
      numbers[#numbers + 1] = card.number
    end
  end
  return numbers
end

--- The numbers of the cards that have a frame around them.
---@param cards MemoryCard[]
---@return integer[]
function view.framed(cards)
  local numbers = {}
  for _, card in ipairs(cards) do
    local is_framed = view.pixel(card.col - 1, 2 * card.row) == cursor_ink
      and view.pixel(card.col + 9, 2 * card.row) == cursor_ink
    if is_framed then
      numbers[#numbers + 1] = card.number
    end
  end
  return numbers
end

--- The attempts bar on the bottom row.
---@return { full: integer, empty: integer, first_col: integer, last_col: integer }
function view.bar()
  local bar = { full = 0, empty = 0, first_col = 0, last_col = 0 }
  for col = 1, 80 do
    local kind = ({ ["█"] = "full", ["░"] = "empty" })[screen.cell(24, col).char]
    if kind then
      bar[kind] = bar[kind] + 1
      bar.first_col = bar.first_col == 0 and col or bar.first_col
      bar.last_col = col
    end
  end
  return bar
end

--- Every character of the scene that is not made of pixels.
---@return { row: integer, col: integer, char: string }[]
function view.stars()
  local pixels = { [" "] = true, ["▀"] = true, ["▄"] = true, ["█"] = true }
  local stars = {}
  for row = 2, 23 do
    for col = 1, 80 do
      local char = screen.cell(row, col).char
      if not pixels[char] then
        stars[#stars + 1] = { row = row, col = col, char = char }
      end
    end
  end
  return stars
end

return view

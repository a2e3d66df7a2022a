-- Plays Simon as a person does: learns each series from the LEDs, and answers by keys or buttons.

---@alias SimonColour "green"|"red"|"blue"|"yellow"
---@alias SimonHand "keys"|"buttons"

local player = {}

---@type SimonColour[]
player.colours = { "green", "red", "blue", "yellow" }

---@type SimonHand[]
player.hands = { "keys", "buttons" }

---@type table<string, string>
player.keys = { green = "v", red = "r", blue = "b", yellow = "j", joker = "*" }

--- What `enter` plays with.
---@type SimonHand
player.hand = "keys"

--- Waits for a round's first prompt, and gives the flashes that showed its series.
---@param round integer
function player.watch_flashes(round)
  local flashes = watch { count = round, quiet = "1s" }
  local prompt = screen.expect "Couleur 1 ?"
  return flashes, prompt
end

--- Waits for a round's first prompt, and gives its series.
---@param round integer
---@return SimonColour[]
function player.watch_round(round)
  local series = {}
  for index, flash in ipairs((player.watch_flashes(round))) do
    series[index] = flash.name
  end
  return series
end

--- Makes one entry.
---@param entry SimonColour|"joker"
function player.give(entry)
  if player.hand == "keys" then
    serial.send(player.keys[entry])
  else
    button[entry]:press()
  end
end

--- Answers a round from its first prompt on, each entry after the prompt for it.
---@param entries (SimonColour|"joker")[]
function player.enter(entries)
  for index, entry in ipairs(entries) do
    if index > 1 then
      screen.expect(("Couleur %d ?"):format(index))
    end
    player.give(entry)
  end
end

--- Wins the first rounds of a game, and gives the last series.
---@param count integer
---@return SimonColour[]
function player.win_rounds(count)
  local series = {}
  for round = 1, count do
    series = player.watch_round(round)
    player.enter(series)
  end
  return series
end

--- Loses a new game at its first entry, and gives the time at which the score appeared.
---@return number
function player.lose_at_once()
  player.give(player.other_than(player.watch_round(1)[1]))
  return screen.expect("Score : 0").at
end

---@param colour SimonColour
---@return SimonColour
function player.other_than(colour)
  local others = {}
  for _, other in ipairs(player.colours) do
    if other ~= colour then
      others[#others + 1] = other
    end
  end
  return others[math.random(#others)]
end

--- A series as the screen writes it: "v r j b".
---@param series SimonColour[]
---@return string
function player.letters(series)
  local letters = {}
  for index, colour in ipairs(series) do
    letters[index] = player.keys[colour]
  end
  return table.concat(letters, " ")
end

--- Checks the whole of the screen that follows a mistake.
---@param series SimonColour[]
---@param entries SimonColour[] up to and including the wrong one
function player.expect_defeat(series, entries)
  screen.expect(("Erreur à la %d%s couleur"):format(#entries, #entries == 1 and "ère" or "ème"))
  screen.expect("Score : " .. #series - 1)
  local text = screen.text()
  expect.equal(text:match "Simon : ([^\n]*)", player.letters(series), 'the series after "Simon :"')
  local listed = text:match "Vous  : ([^\n]*)"
  expect.equal(listed, player.letters(entries), 'the entries after "Vous  :"')
end

return player

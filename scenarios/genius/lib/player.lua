-- Plays Genius: learns each level from the LEDs, and answers on the serial line or by buttons.

---@alias GeniusHand "serial"|"buttons"

local player = {}

--- The LEDs, by the number of their colour.
---@type string[]
player.leds = { "white", "red", "yellow", "blue" }

---@type GeniusHand[]
player.hands = { "serial", "buttons" }

player.quickest_difficulty = 4

local numbers = { white = 1, red = 2, yellow = 3, blue = 4 }

---@param led_name string
---@return integer
function player.number_of(led_name) return numbers[led_name] end

--- Gives digits in one burst, or one press each.
---@param digits integer[]
---@param hand GeniusHand? serial unless given
function player.enter(digits, hand)
  if hand ~= "buttons" then
    serial.send(table.concat(digits))
    return
  end
  for _, digit in ipairs(digits) do
    button[digit]:press()
  end
end

--- Waits for the menu, and gives the time at which the game began to listen.
---@return number
function player.await_menu()
  serial.expect "Escolha a dificuldade:"
  return now()
end

---@param difficulty integer? the quickest unless given
---@param hand GeniusHand?
function player.start(difficulty, hand)
  player.await_menu()
  player.enter({ difficulty or player.quickest_difficulty }, hand)
end

--- Waits for a level's prompt, and gives every flash since the level was announced.
---@param level integer
function player.watch_flashes(level)
  local heading = serial.expect("Nível " .. level)
  serial.expect("Sua vez:", { within = 2000 + 1500 * level })
  local flashes = {}
  for _, lamp in pairs(led) do
    local own = lamp:flashes { since = heading.at }
    table.move(own, 1, #own, #flashes + 1, flashes)
  end
  table.sort(flashes, function(first, second) return first.at < second.at end)
  expect.equal(#flashes, level, "the number of colours in level " .. level)
  return flashes
end

--- Waits for a level's prompt, and gives its colours as numbers.
---@param level integer
---@return integer[]
function player.watch_level(level)
  local colours = {}
  for index, flash in ipairs(player.watch_flashes(level)) do
    colours[index] = numbers[flash.name]
  end
  return colours
end

--- Wins the first levels of a game.
---@param count integer
---@param hand GeniusHand?
function player.win_levels(count, hand)
  for level = 1, count do
    player.enter(player.watch_level(level), hand)
    serial.expect "Acertou!"
  end
end

---@param colour integer
---@return integer
function player.other_than(colour) return (colour + math.random(0, 2)) % 4 + 1 end

--- Answers a level with its last colour wrong.
---@param level integer
function player.miss_level(level)
  local colours = player.watch_level(level)
  colours[level] = player.other_than(colours[level])
  player.enter(colours)
end

--- Reads the table that follows a game, up to the replay question.
---@return integer[] scores
---@return integer? marked the place of the player's own score
function player.read_table()
  local text = serial.match([[Recordes:([^J]*)Jogar de novo\?[^\n]*\n]])[1]
  local scores, marked = {}, nil
  for score, mark in text:gmatch "lugar: (%d+)([^\r]*)" do
    scores[#scores + 1] = tonumber(score)
    if mark:find "você" then
      marked = #scores
    end
  end
  return scores, marked
end

--- Plays from the menu to the replay question, and gives what `read_table` does.
---@param score integer
---@return integer[] scores
---@return integer? marked
function player.play_game(score)
  player.start()
  player.win_levels(score)
  player.miss_level(score + 1)
  serial.expect("Pontuação: " .. score)
  return player.read_table()
end

return player

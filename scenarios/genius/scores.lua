local player = require "player"

local function expect_game(score, wanted_table, wanted_place)
  local scores, marked = player.play_game(score)
  expect.equal(scores, wanted_table, "the table after a score of " .. score)
  expect.equal(marked or "none", wanted_place, "the place marked as the player's")
  power.cycle()
end

scenario("the top five keep their order across power cycles, and a tie ranks below", function()
  expect_game(2, { 2 }, 1)
  expect_game(1, { 2, 1 }, 2)
  expect_game(3, { 3, 2, 1 }, 1)
  expect_game(2, { 3, 2, 2, 1 }, 3)
  expect_game(1, { 3, 2, 2, 1, 1 }, 5)
  expect_game(1, { 3, 2, 2, 1, 1 }, "none")
  expect_game(2, { 3, 2, 2, 2, 1 }, 4)
end)

scenario("a blank EEPROM is an empty table, and zero never qualifies", function()
  expect_game(0, {}, "none")
  expect.equal(eeprom.writes(), {}, "the writes to the EEPROM")
end)

scenario("an EEPROM full of garbage is an empty table", function()
  for address = 0, 1023 do
    eeprom.write(address, string.char(math.random(0, 255)))
  end
  eeprom.write(0, "\1")
  expect_game(1, { 1 }, 1)
  expect_game(0, { 1 }, "none")
end)

scenario("a table with one damaged bit is an empty table", function()
  expect_game(1, { 1 }, 1)
  eeprom.write(2, string.char(eeprom.read(2, 1):byte() ~ 1 << math.random(1, 7)))
  expect_game(0, {}, "none")
end)

scenario("a table stored in the documented layout is read", function()
  eeprom.write(16, string.pack("<BBI2I2I2I2I2I2", 1, 7, 300, 20, 0, 0, 0, 0xFA3B))
  expect_game(1, { 300, 20, 1 }, 3)
end)

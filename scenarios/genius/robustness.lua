local player = require "player"

-- Random bytes, none of which is a digit: a game cannot tell a stray digit from an answer.
local function garbage(length)
  local bytes = {}
  for index = 1, length do
    bytes[index] = string.char((math.random(0, 245) + 58) % 256)
  end
  return table.concat(bytes)
end

scenario("garbage at any moment of a game does not disturb it", function()
  player.await_menu()
  serial.send("?" .. garbage(300))
  for level = 1, 3 do
    local colours = player.watch_level(level)
    for _, colour in ipairs(colours) do
      serial.send(garbage(math.random(200)) .. colour)
    end
    serial.send(garbage(300))
  end
  player.miss_level(4)
  serial.send(garbage(200))
  expect.equal(player.read_table(), { 3 }, "the table")
  firmware.expect_memory { spare = 256 }
end)

scenario("an unbroken flood of any bytes runs the game to its end", function()
  player.await_menu()
  while not serial.text():find "Fim de jogo" do
    expect.that(now() < 60000, "the game is over within a minute")
    local bytes = {}
    for index = 1, 200 do
      bytes[index] = math.random(0, 255)
    end
    serial.send("?" .. string.char(table.unpack(bytes)))
  end
  player.read_table()
  serial.send "1"
  player.play_game(1)
end)

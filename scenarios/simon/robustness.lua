local player = require "player"

local function garbage(length)
  local bytes = {}
  for index = 1, length do
    bytes[index] = string.char(math.random(0, 255))
  end
  return table.concat(bytes)
end

scenario("garbage at any moment neither crashes nor hangs the game", function()
  for _ = 1, 20 do
    serial.send(garbage(math.random(600)))
    wait(math.random(1500))
  end
  -- The game is now at a prompt or at its end, or soon will be. Green must lose sooner or later.
  local began = now()
  repeat
    expect.that(now() - began < 120000, "the game ends within two minutes of entering green")
    serial.send "v"
  until wait("1s", function() return screen.text():find "rejouer" end)
  serial.send "v"
  player.win_rounds(2)
  player.watch_round(3)
  firmware.expect_memory { spare = 256 }
end)

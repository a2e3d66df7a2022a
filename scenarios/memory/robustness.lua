local player = require "player"

-- Random bytes, with the pieces of mouse reports and arrow keys mixed in.
local function garbage(length)
  local pieces = { "\27", "\27[", "\27[<0;", "\27[M", ";", "M", "30", "12", "99999", "\27[C", " " }
  local bytes = {}
  for index = 1, length do
    local is_piece = math.random(4) == 1
    bytes[index] = is_piece and pieces[math.random(#pieces)] or string.char(math.random(0, 255))
  end
  return table.concat(bytes)
end

scenario("garbage at any moment neither crashes nor hangs the game", function()
  for _ = 1, 10 do
    serial.send(garbage(math.random(400)))
    wait(math.random(800))
  end
  -- What was still queued may each have asked for a whole new screen.
  local sent
  repeat
    sent = #serial.text()
    wait "1.2s"
  until #serial.text() - sent < 400
  serial.send "m"
  player.click_on "Classique   4×4"
  player.click_on "Jouer"
  player.await_game()
  player.find_pairs()
  screen.expect "Gagné !"
  firmware.expect_memory { spare = 256 }
end)

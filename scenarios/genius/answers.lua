local player = require "player"

-- Starts a game and gives the colours of the level after those won.
local function reach_level(level)
  player.start()
  player.win_levels(level - 1)
  return player.watch_level(level)
end

scenario("serial and buttons may alternate from one level to the next", function()
  player.start()
  for level = 1, 4 do
    player.enter(player.watch_level(level), player.hands[level % 2 + 1])
    serial.expect "Acertou!"
  end
end)

for index, hand in ipairs(player.hands) do
  local other_hand = player.hands[3 - index]
  scenario(("an answer begun by %s ignores the %s"):format(hand, other_hand), function()
    local colours = reach_level(2)
    player.enter({ colours[1] }, hand)
    player.enter({ player.other_than(colours[2]) }, other_hand)
    serial.expect_no("Errou!", "300ms")
    player.enter({ colours[2] }, hand)
    serial.expect "Acertou!"
  end)
end

scenario("serial goes first when both are waiting", function()
  local colour = reach_level(1)[1]
  button[player.other_than(colour)]:down()
  player.enter { colour }
  serial.expect "Acertou!"
end)

scenario("an answer is judged only at its last input", function()
  local colours = reach_level(3)
  player.enter { player.other_than(colours[1]), colours[2] }
  serial.expect_no("Errou!", "1s")
  player.enter { colours[3] }
  serial.expect "Errou!"
  serial.expect "Pontuação: 2"
end)

scenario("line endings, other characters and surplus digits are ignored", function()
  player.start()
  for level, form in ipairs { "%s\n", "%s\r\n", "é %s4321\n", "%s" } do
    serial.send(form:format(table.concat(player.watch_level(level), ", x")))
    serial.expect "Acertou!"
  end
end)

scenario("surplus digits after a wrong answer do not answer the replay question", function()
  serial.send(player.other_than(reach_level(1)[1]) .. "222\n")
  player.read_table()
  serial.expect_no("Até a próxima!", "1s")
end)

scenario("button 5 is a wrong colour, even where yellow was shown", function()
  player.start()
  for level = 1, 20 do
    local digits, replaced = table.concat(player.watch_level(level)):gsub("3", "5", 1)
    for digit in digits:gmatch "." do
      button[digit]:press()
    end
    if replaced == 1 then
      break
    end
  end
  serial.expect "Errou!"
end)

scenario("a bouncing button counts once, and of two together only the first counts", function()
  local colours = reach_level(3)
  button[colours[1]]:press { bounce = "20ms" }
  wait "100ms"
  button[5]:down()
  button[colours[2]]:down()
  wait "200ms"
  button[5]:up()
  button[colours[2]]:up()
  wait "100ms"
  button[colours[3]]:press { bounce = "20ms" }
  serial.expect "Acertou!"
end)

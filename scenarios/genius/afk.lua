-- Ten seconds without input give the default. Each prompt is tried on both sides of that limit.
local player = require "player"

local just_in_time = "9.9s"

-- Checks that `text` comes ten seconds from now, and no sooner.
local function expect_after_ten_seconds(text)
  serial.expect_no(text, just_in_time)
  serial.expect(text, { within = "250ms" })
end

scenario("AFK at the menu picks difficulty 1", function()
  player.await_menu()
  expect_after_ten_seconds "Dificuldade: Jardim de Infância"
  expect.near(player.watch_flashes(1)[1].duration, 700, 14, "the time that a colour is lit, in ms")
end)

scenario("an answer to the menu just before 10 s counts", function()
  player.await_menu()
  wait(just_in_time)
  serial.send "3"
  serial.expect "Dificuldade: Mestre Shifu"
end)

scenario("AFK in a level loses, 10 s after the prompt", function()
  player.start(1)
  player.win_levels(1)
  player.watch_level(2)
  expect_after_ten_seconds "Tempo esgotado"
  serial.expect "Pontuação: 1"
end)

for _, hand in ipairs(player.hands) do
  scenario("each input restarts the 10 s, by " .. hand, function()
    player.start()
    player.win_levels(1)
    for _, colour in ipairs(player.watch_level(2)) do
      serial.expect_no("Tempo esgotado", "9.8s")
      player.enter({ colour }, hand)
    end
    serial.expect "Acertou!"
  end)
end

scenario("what is ignored does not restart the 10 s", function()
  player.start()
  player.win_levels(1)
  player.enter { player.watch_level(2)[1] }
  wait "5s"
  serial.send "x\n"
  button[1]:press()
  serial.expect("Tempo esgotado", { within = "5.1s" })
end)

scenario("AFK at the replay question quits", function()
  player.play_game(0)
  expect_after_ten_seconds "Até a próxima!"
end)

scenario("an answer to the replay question just before 10 s counts", function()
  player.play_game(0)
  wait(just_in_time)
  serial.send "1"
  player.await_menu()
end)

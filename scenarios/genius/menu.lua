local player = require "player"

local difficulties = {
  { name = "Jardim de Infância", step = 700 },
  { name = "Jovem Dinâmico", step = 500 },
  { name = "Mestre Shifu", step = 250 },
  { name = "O Escolhido", step = 125 },
}

scenario("the game opens on a menu of five difficulties", function()
  for number, difficulty in ipairs(difficulties) do
    serial.expect(number .. " " .. difficulty.name)
  end
  serial.expect "5 You're gonna have a bad time..."
end)

for number, difficulty in ipairs(difficulties) do
  local step = difficulty.step
  local hand = player.hands[number % 2 + 1]
  local name = ("%s, chosen by %s, lights each colour for %d ms, with as long a gap")
  scenario(name:format(difficulty.name, hand, step), function()
    player.start(number, hand)
    serial.expect("Dificuldade: " .. difficulty.name)
    player.win_levels(1)
    local first, second = table.unpack(player.watch_flashes(2))
    local margin = step * 0.02
    expect.near(first.duration, step, margin, "the time that a colour is lit, in ms")
    expect.near(second.duration, step, margin, "the time that a colour is lit, in ms")
    expect.near(second.at - first.at - first.duration, step, margin, "the gap after it, in ms")
  end)
end

scenario("an unknown answer picks difficulty 1", function()
  for _, answer in ipairs { "0", "6\n", "x", "42\r\n", "é" } do
    player.await_menu()
    serial.send(answer)
    serial.expect("Dificuldade: Jardim de Infância", { within = "500ms" })
    power.cycle()
  end
end)

scenario("a line end is no answer", function()
  player.await_menu()
  serial.send "\r\n 3\r\n"
  serial.expect "Dificuldade: Mestre Shifu"
end)

scenario("a start jingle with the LEDs follows the choice", function()
  player.start()
  local jingle = watch { count = 4 }
  local heading = serial.expect "Nível 1"
  for index, flash in ipairs(jingle) do
    expect.equal(flash.name, player.leds[index], "the LED of note " .. index)
    expect.that(flash.hz ~= nil, "each flash has its note")
    expect.that(flash.at < heading.at, "the jingle comes before level 1")
  end
end)

local player = require "player"
local view = require "view"

local function open_menu()
  player.await_game()
  serial.send "m"
  screen.expect "Automne"
end

local difficulties = {
  { name = "Facile", columns = 4, rows = 3, allowance = 18 },
  { name = "Difficile", columns = 5, rows = 4, allowance = 14 },
  { name = "Expert", columns = 6, rows = 4, allowance = 12 },
}

scenario("the classic game is the menu's default", function()
  open_menu()
  screen.expect "▸ Classique   4×4   16 essais"
  player.give "flip"
  player.await_game(4, 4)
  screen.expect "16/16"
end)

for _, level in ipairs(difficulties) do
  local name = "%s deals %d cards, forgives %d misses and can be won"
  scenario(name:format(level.name, level.columns * level.rows, level.allowance), function()
    open_menu()
    player.click_on(level.name)
    screen.expect("▸ " .. level.name)
    player.click_on "Jouer"
    player.await_game(level.columns, level.rows)
    expect.equal(view.bar().full / 2, level.allowance, "the attempts in the bar")
    player.find_pairs()
    screen.expect "Gagné !"
    firmware.expect_memory { spare = 256 }
  end)
end

scenario("each season has its own cards and scene", function()
  local seen = {}
  local function expect_new(thing, what)
    expect.that(not seen[thing], what .. " is unlike that of " .. (seen[thing] or "the others"))
  end
  local cards = player.await_game()
  for _, season in ipairs { "Hiver", "Printemps", "Été", "Automne" } do
    serial.send "m"
    screen.expect "Automne"
    player.click_on(season)
    player.give "flip"
    player.await_game()
    local sky, back = view.pixel(20, 3), view.figure(cards[1])
    player.turn(cards[1])
    local shape = view.figure(cards[1])
    expect_new(sky, "the sky of " .. season)
    expect_new(back, "the back of the cards of " .. season)
    expect_new(shape, "a shape of " .. season)
    seen[sky], seen[back], seen[shape] = season, season, season
  end
end)

scenario("N starts a new game at any time, with no reset", function()
  local cards = player.await_game()
  player.miss()
  player.turn(cards[16])
  serial.send "n"
  player.await_game()
  expect.equal(view.faces_up(cards), {}, "the cards that are face up")
  screen.expect "16/16"
end)

scenario("buttons alone lead from a win through the menu to another game", function()
  player.await_game()
  player.find_pairs()
  screen.expect "Rejouer"
  player.hand = "buttons"
  player.give "right"
  player.give "flip"
  screen.expect "Automne"
  player.give "down"
  screen.expect "▸ Difficile"
  player.give "right"
  player.give "flip"
  player.await_game(5, 4)
end)

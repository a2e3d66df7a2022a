-- The assignment's own examples, to the letter. Each seed gives the series that its example needs.
local player = require "player"

scenario("yellow where the 4th was blue", { seed = 255, tags = { "example" } }, function()
  player.win_rounds(3)
  expect.equal(player.letters(player.watch_round(4)), "v r j b", "the series of this seed")
  player.enter { "green", "red", "yellow", "yellow" }
  screen.expect "Erreur à la 4ème couleur"
  screen.expect "Simon : v r j b"
  screen.expect "Vous  : v r j j"
  screen.expect "Score : 3"
end)

scenario("red where the 3rd was green", { seed = 1, tags = { "example" } }, function()
  player.win_rounds(4)
  local shown = player.watch_round(5)
  expect.equal(shown[3], "green", "the 3rd colour of this seed")
  player.enter { shown[1], shown[2], "red" }
  player.expect_defeat(shown, { shown[1], shown[2], "red" })
end)

scenario("v and then t in round 2", { seed = 9, tags = { "example" } }, function()
  player.win_rounds(1)
  local shown = player.watch_round(2)
  expect.equal(shown[1], "green", "the 1st colour of this seed")
  serial.send "v"
  screen.expect "Couleur 2 ?"
  serial.send "t"
  screen.expect "Touche invalide"
  screen.expect "Couleur 2 ?"
  player.give(shown[2])
  player.watch_round(3)
end)

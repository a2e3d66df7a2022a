scenario("the game shows one colour, then asks for it", function()
  watch { count = 1 }
  screen.expect "Couleur 1 ?"
end)

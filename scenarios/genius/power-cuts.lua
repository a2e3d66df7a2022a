-- Each scenario is repeated with the power cut before, during and after each write of one save.
local player = require "player"

local function expect_old_or_new_table(score, old, new)
  player.start()
  player.win_levels(score)
  local cut = power.cut_during(function() player.miss_level(score + 1) end)
  local found = table.concat(player.play_game(0), " ")
  if cut.interrupted then
    expect.that(
      found == old or found == new,
      ("the table is the old one {%s} or the new one {%s}, but it is {%s}"):format(old, new, found)
    )
  else
    expect.equal(found, new, "the table after a whole save")
  end
end

scenario("a cut in the first save leaves no table or the new one", { power_cuts = true }, function()
  expect_old_or_new_table(1, "", "1")
end)

scenario("a cut in a later save leaves the old table or the new", { power_cuts = true }, function()
  -- A table of 300 and 1, in the layout of docs/games.md.
  eeprom.write(16, string.pack("<BBI2I2I2I2I2I2", 1, 255, 300, 1, 0, 0, 0, 0x1F87))
  expect_old_or_new_table(2, "300 1", "300 2 1")
end)

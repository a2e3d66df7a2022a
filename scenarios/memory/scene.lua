local player = require "player"
local view = require "view"

local function places_of(stars)
  local places = {}
  for index, star in ipairs(stars) do
    places[index] = star.row .. "," .. star.col
  end
  return table.concat(places, " ")
end

scenario("two snowmen stand in front, with eyes, buttons, a carrot and stick arms", function()
  player.await_game()
  for _, side in ipairs { { name = "left", from = 1 }, { name = "right", from = 62 } } do
    local counts = {}
    -- From below the hat to the ground.
    for y = 29, 46 do
      for x = side.from, side.from + 18 do
        local colour = view.pixel(x, y)
        counts[colour] = (counts[colour] or 0) + 1
      end
    end
    local function count(colour) return counts[colour] or 0 end
    local whose = "the " .. side.name .. " snowman"
    expect.that(count "#ffffff" > 60, whose .. " is made of snow")
    expect.equal(count "#000000", 5, "the eyes and buttons of " .. whose)
    expect.that(count "#ff8700" >= 3, whose .. " has a carrot")
    expect.that(count "#875f00" >= 6, whose .. " has stick arms")
  end
end)

scenario("the stars are placed anew at each start, 5 pixels apart at least", function()
  local skies = {}
  for _ = 1, 8 do
    player.await_game()
    local stars = view.stars()
    expect.that(#stars >= 8, "the sky has 8 stars at least")
    for index, star in ipairs(stars) do
      for other = 1, index - 1 do
        local across, down = star.col - stars[other].col, 2 * (star.row - stars[other].row)
        local places = places_of { star, stars[other] }
        expect.that(across ^ 2 + down ^ 2 >= 25, "the stars at " .. places .. " are far apart")
      end
    end
    expect.that(not skies[places_of(stars)], "each start has a sky of its own")
    skies[places_of(stars)] = true
    power.cycle()
  end
end)

scenario("the stars twinkle where they are, and little else is sent", function()
  player.await_game()
  local before, sent = view.stars(), #serial.text()
  wait "3s"
  local after = view.stars()
  expect.equal(places_of(after), places_of(before), "the places of the stars")
  local changed = 0
  for index, star in ipairs(after) do
    changed = changed + (star.char == before[index].char and 0 or 1)
  end
  expect.that(changed >= 2, "several stars have changed after 3 s")
  expect.that(#serial.text() - sent < 1000, "3 s of waiting send fewer than 1000 bytes")
end)

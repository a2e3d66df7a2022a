-- How a series is shown.
local player = require "player"

local pitches = { green = 415, red = 310, blue = 209, yellow = 252 }

-- The letters that are in a colour on the screen, in reading order, each with that colour.
local function coloured_letters()
  local found = {}
  for row = 1, 24 do
    for column = 1, 80 do
      local cell = screen.cell(row, column)
      if pitches[cell.fg] and cell.char:match "%a" then
        found[#found + 1] = cell.char .. " in " .. cell.fg
      end
    end
  end
  return found
end

-- Wins rounds until all four colours have come up. `check` sees each during its pause.
local function play_until_all_colours(check)
  local seen, seen_count, round = {}, 0, 0
  while seen_count < 4 do
    round = round + 1
    local flashes = watch { count = round, quiet = "1s" }
    check(flashes)
    screen.expect "Couleur 1 ?"
    local series = {}
    for index, flash in ipairs(flashes) do
      series[index] = flash.name
      seen_count = seen_count + (seen[flash.name] and 0 or 1)
      seen[flash.name] = true
    end
    player.enter(series)
  end
end

scenario("each colour flashes its LED with its tone, 400 ms on and 200 ms off", function()
  play_until_all_colours(function(flashes)
    for index, flash in ipairs(flashes) do
      local pitch = pitches[flash.name]
      expect.near(flash.hz or 0, pitch, pitch / 100, "the pitch of " .. flash.name .. ", in Hz")
      expect.near(flash.duration, 400, 8, "the time that a colour is lit, in ms")
      if index > 1 then
        expect.near(flash.at - flashes[index - 1].at, 600, 12, "from one flash to the next, in ms")
      end
    end
  end)
end)

scenario("the screen shows the series of the LEDs, each letter in its own colour", function()
  play_until_all_colours(function(flashes)
    local wanted = {}
    for index, flash in ipairs(flashes) do
      wanted[index] = player.keys[flash.name] .. " in " .. flash.name
    end
    expect.equal(coloured_letters(), wanted, "the letters on the screen, against the LEDs")
  end)
end)

scenario("the game starts by itself, and each round adds one colour to the last series", function()
  local previous = {}
  for round = 1, 6 do
    local began = now()
    local shown = player.watch_round(round)
    local flash_count = 0
    for _, lamp in pairs(led) do
      for _, flash in ipairs(lamp:flashes { since = began }) do
        flash_count = flash_count + (flash.duration > 300 and 1 or 0)
      end
    end
    expect.equal(flash_count, round, "the number of colours in round " .. round)
    expect.equal({ table.unpack(shown, 1, round - 1) }, previous, "the start of the new series")
    previous = shown
    player.enter(shown)
  end
end)

scenario("the player has 3 s to memorise the series", function()
  player.win_rounds(1)
  local flashes, prompt = player.watch_flashes(2)
  local pause = prompt.at - (flashes[2].at + flashes[2].duration)
  expect.near(pause, 3000, 60, "from the last flash to the first prompt, in ms")
end)

scenario("the screen is cleared before the answer, and again after it", function()
  local shown = player.watch_round(1)
  expect.equal(coloured_letters(), {}, "the series left on the screen at the first prompt")
  player.enter(shown)
  watch { count = 2, quiet = "1s" }
  screen.expect_no("Couleur 1 ?", "100ms", { since = 0 })
end)

scenario("the series comes from the noise on A0", function()
  local openings = {}
  for _ = 1, 4 do
    openings[player.letters(player.win_rounds(3))] = true
    power.cycle()
  end
  expect.that(next(openings, (next(openings))) ~= nil, "four games do not all open alike")
end)

local tell = require "controller"

local function choose(select_pin)
  for _, number in ipairs { "6", "7", "8", "e" } do
    tell(("d%s %d"):format(number, number == select_pin and 0 or 1))
  end
end

-- Each text is a command and its data.
local function send(...)
  for _, text in ipairs { ... } do
    tell "d5 0"
    tell("s0 " .. text:sub(1, 2))
    if #text > 2 then
      tell "d5 1"
      tell("s0" .. text:sub(3))
    end
  end
end

scenario("an SH1107 is dark until it is on, and has sixteen pages", function()
  local screen = sh1107.main
  tell("r3c 1", "47")
  -- The argument of the contrast is no command.
  tell("w3c 00 81 af bf 02 17", "00")
  tell "w3c 40 80 c0"
  screen:expect_steady(100)
  screen:expect_blank { within = 0 }
  tell "w3c 80 af"
  screen:expect(".#\n##", { x = 0x72, y = 126 })
  tell("r3c 1", "07")
  -- One command, and then data that runs down a column and on to the top of the next.
  tell "w3c 00 21 bf 05 10"
  tell "w3c 80 e3 40 80 01"
  screen:expect("#", { x = 6, y = 0 })
  expect.that(screen:pixel(5, 127), "the bottom pixel")
  power.cycle()
  screen:expect_blank()
end)

scenario("an SH1107 scans its columns, so its start line moves the picture sideways", function()
  tell "w3c 00 af b0 0a 10"
  tell "w3c 40 02"
  sh1107.main:expect(".#.", { x = 9, y = 1 })
  local steps = { { "dc 04", 6, 1 }, { "d3 01", 5, 1 }, { "c8", 122, 1 }, { "a1", 122, 126 } }
  for _, step in ipairs(steps) do
    tell("w3c 00 " .. step[1])
    sh1107.main:expect(".#.", { x = step[2] - 1, y = step[3] })
  end
  tell "w3c 00 a7"
  sh1107.main:expect("#.#", { x = 121, y = 126 })
end)

local function start_st7789(select_pin)
  choose(select_pin)
  send "11"
  wait(6)
  send("3a 55", "21", "29")
end

scenario("a square ST7789 shows 240 rows of its memory, in each rotation", function()
  start_st7789 "6"
  -- What the usual drivers send for each rotation, with the first column and row that they use.
  local rotations = { { "c0", 0, 80 }, { "a0", 80, 0 }, { "00", 0, 0 }, { "60", 0, 0 } }
  for index, rotation in ipairs(rotations) do
    local x, y = rotation[2] + index, rotation[3] + 9
    send("36 " .. rotation[1], ("2a 0 %x 0 %x"):format(x, x + 1), ("2b 0 %x 0 %x"):format(y, y))
    send "2c f8 00 00 1f"
    st7789.square:expect(".rb.", { x = index - 1, y = 9 })
  end
  st7789.square:expect_colour(239, 239, "#000000")
  send "20"
  st7789.square:expect_colour(4, 9, "cyan")
end)

scenario("a tall ST7789 shows all of its memory", function()
  start_st7789 "7"
  send("36 c0", "2a 0 ef 0 ef", "2b 1 3f 1 3f", "2c 07 e0")
  st7789.tall:expect_colour(239, 319, "green")
  st7789.square:expect_blank { within = 0 }
end)

-- The memory starts as all ink. This writes 16 by 2 pixels at x 8 and y 256.
local function draw(command, bytes)
  send("44 01 02", "45 00 01 01 01", "4e 01", "4f 00 01", command .. " " .. bytes)
end

scenario("e-paper changes when a refresh ends, and keeps its picture with no power", function()
  local sign = epaper.sign
  choose "8"
  draw("24", "7f ff ff fe")
  send("22 f7", "20")
  tell("p2", "01")
  sign:expect_steady(250)
  sign:expect_blank { within = 0 }
  local picture = "#...............\n...............#"
  sign:expect(picture, { x = 8, y = 256, within = 100 })
  tell("p2", "00")
  power.cycle()
  sign:expect_steady(100)
  expect.that(sign:pixel(8, 256) and not sign:pixel(9, 256), "the picture")
end)

scenario("e-paper needs its voltages for a refresh, and a partial one is quick", function()
  choose "8"
  draw("24", "00 ff")
  send("22 0c", "20")
  epaper.sign:expect_steady(100)
  send("22 c0", "20")
  wait(100)
  -- Upward and to the left, from the window's other corner.
  send("11 00", "44 02 01", "45 01 01 00 01", "4e 02", "4f 01 01", "24 aa 0f", "22 0c", "20")
  epaper.sign:expect("########........\n####.....#.#.#.#", { x = 8, y = 256, within = 70 })
end)

scenario("e-paper with a second ink, held sideways", function()
  choose "e"
  draw("24", "7f")
  draw("26", "20")
  send("22 f7", "20")
  epaper.label:expect(".\nr\n.\nw", { x = 256, y = 116 })
end)

scenario("busy e-paper [warned: epaper.sign ignores what is sent while it is busy]", function()
  choose "8"
  send("22 f7", "20")
  draw("24", "ff")
  epaper.sign:expect("########", { x = 8, y = 256 })
end)

scenario("sleeping e-paper [warned: ignores what is sent in deep sleep]", function()
  choose "8"
  send("10 01", "22 f7", "20")
  epaper.sign:expect_steady(400)
  tell("p2", "01")
  tell "d9 0"
  tell "d9 1"
  tell("p2", "00")
end)

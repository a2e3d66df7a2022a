local letter_f = [[
  ###
  #..
  ##.
  #..
]]

local function ask(command)
  serial.send(command .. "\n")
  serial.expect "done"
end

local function start()
  ask "c8d 14 a1 c8 af"
end

local function draw()
  ask "cb1 04 11"
  ask "d0f 05 01"
end

for name, bus in pairs { twi = "t", banged = "b", spi = "s" } do
  scenario("a picture arrives over " .. name, function()
    ask("b" .. bus)
    start()
    if name == "banged" then
      ask "ca8 1f da 02"
    end
    draw()
    local match = oled[name]:expect(letter_f)
    expect.equal({ match.x, match.y }, { 20, 8 })
    expect.equal(oled[name]:picture { x = 20, y = 8, width = 4, height = 2 }, "###.\n#...")
    expect.equal(select(2, oled[name]:picture():gsub("#", "")), 7)
    expect.that(not serial.text():find "no acknowledge")
    ask "cae"
    oled[name]:expect_blank()
  end)
end

scenario("a window wraps across, or down", function()
  start()
  ask "c20 00 21 0a 0b 22 02 03"
  ask "d80 00 00 01"
  oled.twi:expect("#.\n.#", { x = 10, y = 23 })
  ask "c20 01 21 1e 1f"
  ask "d80 01 80 00"
  oled.twi:expect("##\n#.", { x = 30, y = 23 })
end)

scenario("without its two remaps the picture is upside down", function()
  ask "c8d 14 af"
  draw()
  oled.twi:expect("..#\n.##\n..#\n###", { x = 105, y = 52 })
end)

scenario("the start line, inversion and scrolling act on what is there", function()
  start()
  draw()
  ask "c43"
  oled.twi:expect(letter_f, { x = 20, y = 5 })
  ask "ca7"
  oled.twi:expect("...\n.?#", { x = 20, y = 5 })
  ask "ca6 40 26 00 00 07 07 00 ff 2f"
  oled.twi:expect(letter_f, { x = 25, y = 8 })
  ask "c2e"
  expect.that(not oled.twi:pixel(20, 8))
  oled.twi:expect_steady "100ms"
end)

scenario("the settings of a short panel leave every other row of a tall one dark", function()
  start()
  ask "ca8 1f da 02"
  draw()
  oled.twi:expect "###\n...\n#..\n...\n##.\n...\n#.."
end)

scenario("no charge pump [failed: charge pump is off]", function()
  ask "ca1 c8 af"
  draw()
  oled.twi:expect(letter_f, { within = "100ms" })
end)

scenario("one wrong pixel [failed: at x = 20, y = 8, with 1 pixel wrong]", function()
  start()
  draw()
  oled.twi:expect("###\n#..\n###\n#..", { within = "100ms" })
end)

scenario("a picture from before the stimulus [failed: did appear earlier]", function()
  start()
  draw()
  ask "d00"
  oled.twi:expect(letter_f, { within = "100ms" })
end)

scenario("a picture that should not be there [failed: not to show]", function()
  start()
  draw()
  oled.twi:expect_no(letter_f, "100ms")
end)

scenario("a picture of nothing [error: is empty]", function()
  oled.twi:expect "??"
end)

scenario("a ragged picture [error: row 2 of the picture]", function()
  oled.twi:expect "##\n#"
end)

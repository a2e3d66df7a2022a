-- Rule 3: text is judged whole.
local p = require "puppet"
local passes, fails = p.passes, p.fails

for name, expect_text in pairs { serial = serial.expect, regex = serial.match, screen = screen.expect } do
  for _, output in ipairs { "Score : 3", "Score : 3\r\n", "Score : 3.", "Score : 3,4", "Score : 3 0" } do
    passes(("%s finds 3 in %q"):format(name, output), function()
      p.does { p.say(output) }
      expect_text "Score : 3"
    end)
  end

  for _, output in ipairs { "30", "13", "3.5", "0.3", "-3" } do
    fails(("%s does not find 3 in %s"):format(name, output), { "part of a longer number" }, function()
      p.does { p.say("is " .. output) }
      expect_text("3", { within = 100 })
    end)
  end

  fails(name .. " waits out a gap of 9 ms", { "Score : 30" }, function()
    p.does { p.say "Score : 3", p.pause(9), p.say "0" }
    expect_text("Score : 3", { within = 100 })
  end)

  fails(name .. " waits out a number that straddles the deadline", { "Score : 30" }, function()
    p.does { p.pause(95), p.say "Score : 3", p.pause(8), p.say "0" }
    expect_text("Score : 3", { within = 100 })
  end)

  passes(name .. " judges at a pause of 10 ms", function()
    p.does { p.say "go" }
    local match = expect_text "go"
    expect.near(now() - match.at, 10.17, 0.05)
  end)

  passes(name .. " judges after a second without a pause", function()
    p.does { p.loop(0, { p.say "\rgo", p.pause(2) }) }
    expect_text "go"
    expect.near(now(), 1000, 5)
  end)

  fails(name .. " cuts no number at the end of that second", { "Score : 3" }, function()
    p.does { p.loop(0, { p.say "\r\27[KScore : 3", p.pause(9), p.say "0 " }) }
    expect_text("Score : 3", { within = "3s" })
  end)
end

passes("serial text is judged at a line end", function()
  p.does { p.loop(0, { p.say "go\r\n" }) }
  serial.expect "go"
  expect.that(now() < 1)
end)

fails("the screen is not judged at a line end", { "row 1" }, function()
  p.does { p.say "Score : 3\r\n\27[1;10H0" }
  screen.expect("Score : 3", { within = 100 })
end)

passes("a regular expression takes a whole number", function()
  p.does { p.say "n=12", p.pause(5), p.say "34" }
  expect.equal(serial.match("n=(\\d+)")[1], "1234")
end)

passes("digits that answer two stimuli are two numbers", function()
  p.does { p.loop(0, { p.echo }) }
  for digit = 1, 3 do
    serial.send(digit)
    serial.expect(digit)
  end
end)

passes("a dash between words or numbers is no sign", function()
  p.does { p.say "item-3 1-4" }
  serial.expect "3"
  serial.expect "4"
end)

fails("a number that runs over the screen's edge is one number", { "longer number" }, function()
  p.does { p.say "\27[1;78Hn=30" }
  screen.expect("n=3", { within = 100 })
end)

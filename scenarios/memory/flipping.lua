local player = require "player"
local view = require "view"

scenario("a miss stays visible for 1 s, and turns back", function()
  local cards = player.await_game()
  local first, second = player.miss()
  local found = view.faces_up(cards)
  player.turn(first)
  player.turn(second)
  local shown_at = now()
  wait("3s", function() return not view.is_face_up(first) or not view.is_face_up(second) end)
  expect.near(now() - shown_at, 1000, 50, "the time that both cards are visible, in ms")
  wait "100ms"
  expect.equal(view.faces_up(cards), found, "the cards that are face up after a miss")
end)

scenario("the same shape alone is a miss", function()
  local cards = player.await_game()
  -- Each card is seen in a miss, so that all stay face down.
  local first, second = player.miss()
  for _, card in ipairs(cards) do
    if not player.seen[card.number] then
      player.turn(card)
      local twin = player.are_twins(card, first)
      player.finish_move(card, twin and second or first)
    end
  end
  for _, card in ipairs(cards) do
    for number = 1, card.number - 1 do
      local one, other = player.seen[card.number], player.seen[number]
      local are_down = not view.is_face_up(card) and not view.is_face_up(cards[number])
      if are_down and one.shape == other.shape and one.colour ~= other.colour then
        expect.equal(player.move(card, cards[number]), false, "a match of two colours")
        return
      end
    end
  end
  expect.that(false, "some shape is dealt in two colours")
end)

scenario("all input is ignored while a miss is visible", function()
  local cards = player.await_game()
  local first, second = player.miss()
  local found = view.faces_up(cards)
  player.turn(first)
  player.turn(second)
  local shown_at = now()
  button.right:press { hold = "100ms" }
  serial.send "\27[B m"
  wait(shown_at + 950 - now())
  player.pick(cards[16])
  button.flip:down()
  screen.expect_no("Jouer", "1s", { since = shown_at })
  expect.equal(view.faces_up(cards), found, "the cards that are face up afterwards")
  expect.equal(view.framed(cards), { 1 }, "the card under the cursor")
end)

scenario("a click outside a card does nothing", function()
  local cards = player.await_game()
  local card = cards[6]
  screen.click(card.row, card.col - 1)
  screen.click(card.row, card.col + view.card_width)
  screen.click(cards[1].row - 1, cards[1].col)
  screen.click(cards[16].row + view.card_height, cards[16].col)
  screen.click(1, 1)
  screen.click(12, 70)
  screen.click(24, 40)
  -- A right click and a turn of the wheel, on a card.
  serial.send(("\27[<2;%d;%dM\27[<64;%d;%dM"):format(card.col, card.row, card.col, card.row))
  wait "200ms"
  expect.equal(view.faces_up(cards), {}, "the cards turned by clicks that are on no card")
  expect.equal(buzzer.main:tones(), {}, "the sounds that they made")
end)

scenario("a click on the turned card or on a found card does nothing", function()
  local cards = player.await_game()
  player.find_pairs(1)
  led.match:expect_off()
  local found = view.faces_up(cards)
  local bar = view.bar()
  local turned = view.is_face_up(cards[16]) and cards[15] or cards[16]
  player.turn(turned)
  player.pick(turned)
  player.pick(cards[found[1]])
  led.match:expect_steady "100ms"
  wait "1.2s"
  expect.that(view.is_face_up(turned), "the turned card is still face up")
  expect.equal(#view.faces_up(cards), #found + 1, "the number of cards that are face up")
  expect.equal(view.bar(), bar, "the attempts bar")
end)

scenario("the cursor moves by keys and by buttons, and stops at the edges", function()
  local cards = player.await_game()
  local path = {
    { "up", 1 }, { "left", 1 }, { "down", 5 }, { "right", 6 }, { "right", 7 }, { "right", 8 },
    { "right", 8 }, { "down", 12 }, { "down", 16 }, { "down", 16 }, { "left", 15 }, { "up", 11 },
  }
  for index, step in ipairs(path) do
    player.hand = index % 2 == 0 and "keys" or "buttons"
    player.give(step[1])
    wait "100ms"
    expect.equal(view.framed(cards), { step[2] }, "the card under the cursor after " .. step[1])
  end
  serial.send "\r\n"
  wait "100ms"
  expect.equal(view.faces_up(cards), { 11 }, "the cards that are face up after Enter")
end)

for _, hand in ipairs { "clicks", "buttons" } do
  scenario("a flip appears within 50 ms, and redraws little else, by " .. hand, function()
    local card = player.await_game()[1]
    local began, sent = now(), #serial.text()
    if hand == "clicks" then
      player.pick(card)
    else
      button.flip:down()
    end
    wait("1s", function() return view.is_face_up(card) end)
    local took = now() - began
    expect.that(took <= 50, ("the face appears within 50 ms, but it took %.0f ms"):format(took))
    wait "100ms"
    expect.that(#serial.text() - sent < 500, "a flip sends fewer than 500 bytes")
  end)
end

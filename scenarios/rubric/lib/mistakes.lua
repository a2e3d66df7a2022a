-- Makes wrong entries, each in a game that has had none, and checks that it does not let them pass.
local bookmarks = require "bookmarks"
local colours = require "colours"
local ending = require "ending"
local opening = require "opening"
local player = require "player"
local rhythm = require "rhythm"
local wiring = require "wiring"
local wrong_answer = require "wrong_answer"

local mistakes = {}

---@class RubricTrial
---@field round integer
---@field place fun(length: integer): integer which entry to get wrong

local wanted = "a wrong entry to end the game"
local lives = params.lives or 5
local last_early_round = 3
local most_overshoots = 4
local recounts_of_lives = 2
local most_further_games = 16
local draws_to_meet_colours = 16
-- A game with a long opening is tried less often.
local time_for_further_games = 20 * 60 * 1000

-- How often each button has been the wrong one: by its name, and by "colour button".
local tries = {}
-- The mistakes that the game noticed, and the first that it took for a right entry.
local noticed, accepted = 0, nil
-- The mistakes that seemed to be followed by the game's last round.
local led_to_last = 0
local are_lives_counted = false

local function least_tried_button(colour)
  local best, fewest = nil, math.huge
  for _, name in ipairs(wiring.wrong_buttons_for(colour)) do
    local count = 100 * (tries[colour .. " " .. name] or 0) + (tries[name] or 0)
    if count < fewest then
      best, fewest = name, count
    end
  end
  return best, fewest < 100
end

-- Gives the game's reaction, and an account of it in case that was to go on.
local function err(game, place)
  local colour = game.series.colours[place]
  local name = least_tried_button(colour)
  if not name then
    return "ended early"
  end
  local text = "in %s, button %s was pressed for entry %d, and the game went on to the next round"
  text = text:format(game:describe_round(), name, place)
  local outcome, during, is_prompt = wrong_answer.give(game, place, name)
  if outcome ~= "ended early" then
    local pair = colour .. " " .. name
    tries[name], tries[pair] = (tries[name] or 0) + 1, (tries[pair] or 0) + 1
  end
  return outcome, { text = text, during = during }, is_prompt
end

-- A game may be over before a late round, and then that trial is left out.
local function new_game_at(round)
  if round == 1 then
    return player.new_game()
  end
  local game
  -- The player may go past the round, and in a short game that leads to the last.
  for _ = 1, most_overshoots do
    game = player.try_to_reach(math.min(round, last_early_round))
    if not game or game.round <= round or game.round < player.furthest_round then
      break
    end
  end
  return game and player.play_on(game, round) and game or nil
end

local function can_win(game, rounds)
  for _ = 1, rounds do
    if player.is_stuck(game) or not player.win_round(game) then
      return false
    end
  end
  return true
end

-- Gives how many mistakes were made in all, and what came of the last.
local function use_up_lives(game, trial, count)
  local outcome = "repeated"
  while count < lives and (outcome == "accepted" or outcome == "repeated") do
    outcome, count = err(game, trial.place(#game.series.colours)), count + 1
  end
  return count, outcome
end

-- The game has gone on after one mistake, as it may while it has lives left.
local function expect_lives_to_run_out(game, trial, round, first_round, first_problem)
  local count, outcome = use_up_lives(game, trial, 1)
  local problem = { during = first_problem.during }
  -- What looked like another round may be an animation. A round that can be won is not.
  if outcome == "accepted" or outcome == "repeated" then
    problem.text = ("from %s, it went on after each of %d wrong answers"):format(round, count)
    local goes_on = first_round == 2 and can_win(game, 2)
      or first_round > 2 and player.win_round(game)
    player.expect(not goes_on, wanted, problem)
  -- If wrong answers led to later rounds, the game may only have run out of rounds, or have come
  -- to a colour that ends it whatever is pressed.
  elseif game.round > first_round and (outcome == "ended" or player.is_stuck(game)) then
    problem.text = "from %s, wrong answers led on to round %d, where right ones end it too"
    problem.text = problem.text:format(round, game.round)
    local can_be_won = not player.is_stuck(game) and player.try_to_reach(game.round + 1)
    player.expect(can_be_won, wanted, problem)
    -- It may also have come to one of the few mistakes that it notices.
    for _ = 1, recounts_of_lives do
      local other = new_game_at(first_round)
      player.expect(not other or use_up_lives(other, trial, 0) == count, wanted, first_problem)
    end
  end
  are_lives_counted = outcome == "ended" and first_round > 2
end

-- In a round of one colour, a new game is too like the same one again.
local function is_clear(game) return not game.only_colour and not game.series.is_doubtful end

local function saved_game_at(trial)
  local bookmark = bookmarks.find(function(game)
    local is_early = trial.round > 1 and trial.round <= last_early_round
    return game.round == trial.round and (is_clear(game) or not is_early)
  end)
  return bookmark and player.resume(bookmark, trial.place(#bookmark.game.series.colours))
end

local function game_at(trial) return saved_game_at(trial) or new_game_at(trial.round) end

-- The only entry of round one is also a first entry, and those have a scenario of their own.
local function accepts_any_first_entry()
  local game = game_at { round = 2, place = function() return 1 end }
  return game ~= nil and err(game, 1) == "accepted"
end

local function judge(game, trial)
  local round, first_round, length = game:describe_round(), game.round, #game.series.colours
  local place = trial.place(length)
  local series = game.series
  local outcome, problem, is_prompt = err(game, place)
  local is_extended, next_round = rhythm.extends(game.series, series), game.round
  -- After round one, a signal for game over and a new game can pass for one more round.
  local rounds_to_win = first_round == 1 and 2 or 1
  if outcome == "accepted" and can_win(game, rounds_to_win) then
    accepted = accepted or (not (length == 1 and accepts_any_first_entry()) and problem or nil)
  elseif outcome == "accepted" then
    -- The last round of a short game leads to no other. A signal seldom looks just like it twice.
    local is_last = game.is_over and next_round == player.furthest_round
    led_to_last = led_to_last + (is_last and is_extended and length > 1 and 1 or 0)
    accepted = accepted or (led_to_last >= 2 and problem or nil)
    return outcome
  elseif outcome == "ended early" then
    return outcome
  -- In the last round that it has, a game ends at any entry.
  elseif first_round > 1 and first_round < math.max(player.furthest_round, 4) then
    noticed = noticed + 1
  end
  -- A game may go on to the next round at the cost of a life, but then it does so every time.
  player.expect(not (accepted and noticed >= 2), wanted, accepted)
  -- In round 1 a new game is too like the same round again, and after round 3 the game may be won.
  local is_repeated = outcome == "repeated" and is_prompt
  local is_stuck_in_second = first_round == 2 and place == length and is_repeated
  local has_gone_on = is_stuck_in_second or outcome ~= "ended" and first_round == 3
  if has_gone_on and not are_lives_counted then
    expect_lives_to_run_out(game, trial, round, first_round, problem)
  end
  return outcome
end

-- A round in which the colour at that place has a wrong button that is yet to be tried.
local function round_with_new_pair(place_in)
  local function has_new_pair(game)
    return select(2, least_tried_button(game.series.colours[place_in(#game.series.colours)]))
  end
  local bookmark = bookmarks.find(function(game)
    return not game.only_colour and has_new_pair(game)
  end)
  local game = not bookmark and player.try_to_reach(2)
  while game and not has_new_pair(game) do
    game = game.round < 6 and player.play_on(game, game.round + 1) and game
  end
  if game then
    bookmark = bookmarks.make(game)
    bookmarks.trust(bookmark)
  end
  return bookmark
end

local function is_every_pair_tried()
  for _, name in ipairs(wiring.leds) do
    if player.answered[name] and select(2, least_tried_button(name)) then
      return false
    end
  end
  return true
end

--- Checks that the game ends at each of these mistakes, or else when its lives run out.
---@param trials RubricTrial[] the first is in round 3, the next in round 2, the last in a late one
---@param latest_round integer takes the place of that late one, if the game lasts so long
function mistakes.expect_to_end_game(trials, latest_round)
  -- A game that goes on by itself never looks at an entry, right or wrong.
  opening.expect_wait()
  -- A game of two rounds has no next one that a mistake could lead to.
  local last_round = player.win_in(2)
  if last_round then
    local place = trials[1].place(#last_round.game.series.colours)
    local problem = ending.undeserved_win(last_round, place)
    return player.expect(not problem, wanted, problem)
  end
  -- A button is surely wrong for one colour only when it has been right for another.
  local _, _, game = colours.play_all(draws_to_meet_colours)
  local is_late = game and player.play_on(game, latest_round)
  local late_outcome = is_late and judge(game, trials[#trials])
  local outcome
  for attempt = 1, 4 do
    game = attempt == 1 and saved_game_at(trials[1]) or player.reach_round(trials[1].round)
    outcome = judge(game, trials[1])
    if outcome ~= "ended early" then
      break
    end
  end
  expect.that(outcome ~= "ended early", "the game not to end at a right entry of round 3")
  for index = 2, #trials - (late_outcome and 1 or 0) do
    game = game_at(trials[index])
    if game then
      judge(game, trials[index])
    end
  end
  -- An accepted mistake is a fault unless lives run out, so that must not be left open.
  for _ = 1, 2 do
    local trial = accepted and noticed < 2 and trials[1] or led_to_last == 1 and trials[2]
    game = trial and new_game_at(trial.round) or nil
    if game then
      judge(game, trial)
    end
  end
  player.expect(not accepted or are_lives_counted, wanted, accepted)
end

--- Goes on until each wrong button has been tried for each colour, as far as the series allow.
---@param place_in fun(length: integer): integer
function mistakes.try_every_pair(place_in)
  local games_in_vain = 0
  for _ = 1, player.win_in(2) and 0 or most_further_games do
    if is_every_pair_tried() or games_in_vain == 2 or now() > time_for_further_games then
      break
    end
    local bookmark = round_with_new_pair(place_in)
    games_in_vain = bookmark and 0 or games_in_vain + 1
    if bookmark then
      local game = player.resume(bookmark, place_in(#bookmark.game.series.colours))
      judge(game, { round = game.round, place = place_in })
    end
  end
end

--- Makes a mistake at that place with each button that has not been the wrong one yet.
---@param place_in fun(length: integer): integer
function mistakes.try_every_button(place_in)
  for _, colour in ipairs(wiring.leds) do
    local bookmark = wiring.is_proven(colour)
      and not tries[wiring.button_for(colour)]
      and bookmarks.find(function(game)
        return is_clear(game) and game.series.colours[place_in(#game.series.colours)] ~= colour
      end)
    if bookmark then
      local game = player.resume(bookmark, place_in(#bookmark.game.series.colours))
      judge(game, { round = game.round, place = place_in })
    end
  end
end

return mistakes

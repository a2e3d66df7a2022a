-- Plays an unknown Simon. When a round goes badly it cycles the power and tries another way, as the
-- fault may lie in its own guess at the wiring, the opening animation or the game's pace.
local Game = require "game"
local bookmarks = require "bookmarks"
local ending = require "ending"
local panel = require "panel"
local retries = require "retries"
local start = require "start"
local styles = require "styles"
local wiring = require "wiring"
local wrong_answer = require "wrong_answer"

local player = {}

--- How many rounds every game must have.
---@type integer
player.rounds = params.rounds or 3

--- By how much a series may be longer than the one before. One scenario alone insists on 1.
player.most_growth = 3

--- The colours that were part of a round that was won.
---@type table<string, boolean>
player.answered = {}

--- Those that are beyond doubt. The signal for game over and a new first round can look like
--- a short series, so an early round counts only once the next has been won too.
---@type table<string, boolean>
player.confirmed = {}

player.furthest_round = 0

--- False once a series has had another length than one more than the last.
player.has_grown_by_one = true

local most_attempts = 24
-- After so many lost games in all, there is no other way to play left to find.
local most_losses = 32
local most_rounds_of_one_colour = 5
local games_to_trust_two_rounds = 2
local most_early_shrinks = 2
local last_early_round = 3
local losses_to_give_up_a_colour = 3

-- For each colour that has never been answered, how often it was new in a round that was lost.
local losses = {}
-- The longest that the game has read its buttons in the dark before a round.
local pause = 0
local lost_games = 0
local early_shrinks = 0
-- A game that compares every entry with the first can be won with series of one colour.
local has_won_mixed_series = false
local has_miscounted = false
local has_ended_early = false
---@type RubricBookmark?
local winning_round = nil

local function new_colour_in(game)
  for _, colour in ipairs(game.series.colours) do
    if not player.answered[colour] then
      return colour
    end
  end
end

-- A game may also stop at a right answer, in a round and with colours that other games got past.
local function has_failed_to_grow(game)
  if game.is_miscounted then
    return game.excuse ~= "guess"
  end
  local is_familiar = not new_colour_in(game) and game.round < player.furthest_round
  return game.has_stopped == true and is_familiar and not game.excuse
end

--- True for a colour that the game seems never to accept.
---@param colour string?
---@return boolean
function player.is_dead(colour)
  return not player.answered[colour] and (losses[colour] or 0) >= losses_to_give_up_a_colour
end

--- One such colour, if there is any.
---@return string?
function player.dead_colour()
  for _, name in ipairs(wiring.leds) do
    if player.is_dead(name) then
      return name
    end
  end
end

--- True if the series that the game waits for has such a colour.
---@param game RubricGame
---@return boolean
function player.is_stuck(game)
  for _, colour in ipairs(game.series.colours) do
    if player.is_dead(colour) then
      return true
    end
  end
  return false
end

--- That round, if the game is won in it. It is known only of those that every game must have.
---@param round integer
---@return RubricBookmark?
function player.win_in(round)
  local is_last = winning_round and winning_round.game.round == player.furthest_round
  return is_last and round == player.furthest_round and winning_round or nil
end

local function note_won(colours)
  for _, colour in ipairs(colours) do
    player.answered[colour] = true
    has_won_mixed_series = has_won_mixed_series or colour ~= colours[1]
  end
end

-- A light show can look like two rounds, but not in game after game, and not only after the right
-- answer.
local function has_true_second_round(game)
  local first = game.bookmark.game
  local length = #first.series.colours
  local wrong_button = wiring.wrong_buttons_for(first.series.colours[length])[1]
  local is_true = #game.series.colours == length + 1
    and not game.only_colour
    and wrong_button ~= nil
    and wrong_answer.give(bookmarks.open(game.bookmark), length, wrong_button) ~= "accepted"
  for _ = 1, games_to_trust_two_rounds do
    local other = is_true and player.new_game()
    is_true = other and #other.series.colours == length and (other:win_round() or other.excuse)
  end
  return is_true
end

-- An end as early as this is more often a lost game, so it takes a signal of its own to be a win.
local function note_early_win(game)
  local is_early = game.round > 1 and game.round <= player.rounds
  local is_win = is_early and game.round == player.furthest_round and ending.is_win(game.last_round)
  local function is_true() return has_true_second_round(game) end
  if is_win and (game.round > 2 or panel.trying(is_true)) then
    winning_round, game.may_be_won = game.last_round, true
    note_won(game.series.colours)
    for _, colour in ipairs(game.series.colours) do
      player.confirmed[colour] = true
    end
  end
end

--- Answers one round rightly, and notes what that shows about its colours.
---@param game RubricGame
---@return boolean
function player.win_round(game)
  local colours, new_colour = game.series.colours, new_colour_in(game)
  local round, earlier_answer = game.round, game.last_answer
  local bookmark = not game.has_erred and bookmarks.make(game) or nil
  local function note_last_entry() return bookmark and bookmarks.note_last_entry(bookmark, game) end
  if game:win_round(note_last_entry) then
    bookmarks.trust(bookmark and game.bookmark)
    bookmarks.trust(round > last_early_round and bookmark or nil)
    game.bookmark = bookmark
    local is_steady = #game.series.colours == #colours + 1 and not game.has_repeated
    player.has_grown_by_one = player.has_grown_by_one and is_steady
    for _, entry in ipairs(round > last_early_round and game.last_answer or earlier_answer) do
      player.confirmed[entry.colour] = true
    end
    note_won(colours)
    pause = math.max(pause, game.pause)
    player.furthest_round = math.max(player.furthest_round, game.round)
    return true
  end
  if bookmark and game.excuse == "guess" then
    retries.settle_guess(game, bookmark)
  end
  local has_ended = game.is_over and not (game.is_miscounted or game.unheeded)
  game.last_round = has_ended and bookmark or nil
  if game.last_round then
    note_early_win(game)
    bookmarks.trust(game.may_be_won and game.bookmark or nil)
  end
  -- Series of any length would grow now and then too, if the game were tried often enough.
  local has_shrunk = game.has_shrunk and round < last_early_round and player.furthest_round > 1
  early_shrinks = early_shrinks + (has_shrunk and not game.excuse and 1 or 0)
  if early_shrinks > most_early_shrinks then
    player.expect(false, "the series to grow", game.problem)
  end
  has_miscounted = has_miscounted or game.is_miscounted or false
  has_ended_early = has_ended_early or has_failed_to_grow(game)
  player.has_grown_by_one = player.has_grown_by_one and not has_miscounted
  -- Once rounds have been won in this way, the colour is a likelier cause than the way.
  local has_other_cause = game.excuse or game.may_be_won or game.if_echoed
  if new_colour and next(player.answered) and not has_other_cause then
    game.excuse = "new colour"
    losses[new_colour] = (losses[new_colour] or 0) + 1
  end
  local is_refused = not (game.is_over or game.excuse or game.if_echoed or game.series.is_doubtful)
  game.refused_round = is_refused and bookmark or nil
  return false
end

-- Goes past the goal while the game could still be something else than a Simon. One LED alone may
-- be a buzzer that the board file takes for an LED.
local function climb(game, goal)
  repeat
    if player.is_stuck(game) then
      game.excuse = "dead colour"
      return false
    end
    local is_there = game.round > goal or (game.round == goal and not game.series.is_doubtful)
    -- Series of any length, by chance, would grow now and then too.
    local may_be_chance = game.has_repeated and player.furthest_round <= last_early_round
      or goal > 2 and not has_won_mixed_series
    if is_there and not (game.only_colour or may_be_chance) then
      return true
    end
    if game.only_colour and game.round >= most_rounds_of_one_colour then
      local text = ("every series was all %s: is the wiring right?"):format(game.only_colour)
      game.problem = { text = text, during = panel.period(game.series.at, now()) }
      return false
    end
  until not player.win_round(game)
  return false
end

--- Powers the game on anew, and brings it to its first round.
---@return RubricGame? game
---@return RubricProblem? problem
function player.new_game()
  local style, began_at = styles.current(), now()
  if began_at > 0 then
    panel.cycle_power(style.closes_switches)
  end
  local series, starter = start.first_round(style)
  if not series then
    local during = panel.period(began_at, math.min(now(), began_at + 15000))
    return nil, { text = starter, during = during }
  end
  local game = Game.new(style, series, starter or wiring.start_button)
  game.most_growth, game.pause = player.most_growth, pause
  return game
end

--- Goes back to a round that was saved, with what has been learnt of the game since.
---@param bookmark RubricBookmark
---@param place integer? the entry that is to be made next, if not the first
---@return RubricGame
function player.resume(bookmark, place)
  local game = bookmarks.open(bookmark, place)
  game.most_growth, game.pause = player.most_growth, pause
  return game
end

--- Fails the scenario unless `holds`.
---@param holds any
---@param wanted string
---@param problem RubricProblem?
function player.expect(holds, wanted, problem)
  if holds or not problem then
    return expect.that(holds, wanted)
  end
  local during = problem.during
  if during then
    panel.return_to(during)
  end
  local text, dark = problem.text, panel.never_lit()
  -- After only a few flashes, that may be chance.
  if #dark > 0 and #dark <= #wiring.leds // 2 and #panel.flashes(0) >= 12 then
    text = ("%s; LED %s stayed dark all the time"):format(text, table.concat(dark, " and "))
  end
  expect.that(false, wanted, { observed = text, during = during and { during.from, during.to } })
end

--- Wins rounds until the game waits for the answer to round `goal`, or to a later one.
---@param goal integer
---@return RubricGame? game
---@return RubricProblem? problem of the best attempt
function player.try_to_reach(goal)
  expect.that(#wiring.leds >= 2 and #wiring.buttons >= 2, "the board file to have LEDs and buttons")
  local furthest, best_problem, sure_losses, false_starts = -1, nil, 0, 0
  for attempt = 1, 2 * most_attempts do
    local game, problem = player.new_game()
    if game and climb(game, goal) then
      return game
    end
    -- The first series may have been for an LED that does not light, but not time after time.
    false_starts = false_starts + (game and 0 or 1)
    if false_starts == attempt and (attempt >= 3 or #panel.never_lit() ~= 1) then
      player.expect(styles.skip_to_switches(), "the game to start", best_problem or problem)
    end
    local lost = game or { round = 0, problem = problem }
    -- The student is told of the best attempt, and of one with sure buttons if there is one.
    local is_sure = not lost.excuse or lost.excuse == "new colour"
    local progress = lost.round + (is_sure and 0.5 or 0) - (lost.if_echoed and 0.9 or 0)
    if lost.problem then
      print(("attempt %d: %s"):format(attempt, lost.problem.text))
      if progress > furthest then
        furthest, best_problem = progress, lost.problem
      end
    end
    if false_starts < attempt then
      styles.note_loss(lost, is_sure)
    end
    sure_losses = sure_losses + (lost.excuse and 0 or 1)
    lost_games = lost_games + (lost.excuse == "dead colour" and 0 or 1)
    local is_enough = attempt >= (lost_games > most_losses and 2 or most_attempts)
    if sure_losses > styles.count + 1 or (is_enough and lost.excuse ~= "dead colour") then
      break
    end
  end
  local colour = player.dead_colour() or "a colour"
  local text = ("every game had %s in it, which it does not accept"):format(colour)
  return nil, best_problem or { text = text }
end

--- Tries the other ways to play a game that has not got past round 2, as an attract mode can pass
--- for so much. If none does better, it keeps to the way that it had.
---@return RubricGame?
function player.look_for_third_round()
  if player.furthest_round > 2 or player.rounds == 2 then
    return nil
  end
  local old_doubt, old_losses = styles.doubt, lost_games
  local game = player.try_to_reach(3)
  if not game then
    styles.doubt, lost_games = old_doubt, old_losses
  end
  return game
end

--- As `try_to_reach`, but it fails the scenario if that cannot be done.
---@param goal integer
---@return RubricGame
function player.reach_round(goal)
  local game, problem = player.try_to_reach(goal)
  player.expect(game, "the game to reach round " .. goal, problem)
  return game --[[@as RubricGame]]
end

--- Wins rounds until the game waits for the answer to round `goal`. False if it is lost or stuck.
---@param game RubricGame
---@param goal integer
---@return boolean
function player.play_on(game, goal)
  while not player.is_stuck(game) do
    if game.round >= goal then
      return true
    elseif not player.win_round(game) then
      return false
    end
  end
  return false
end

--- Plays some longer games, as a series may be short of a flash only now and then, or only late.
--- One such round could be a slip of this player's.
---@param last_round integer
function player.expect_steady_growth(last_round)
  local miscounts, games = 0, 0
  while games < ((has_miscounted or has_ended_early) and 6 or 2) do
    games = games + 1
    local game = player.new_game()
    local is_lost = game and not player.play_on(game, last_round)
    if game and is_lost and has_failed_to_grow(game) then
      miscounts = miscounts + 1
      player.expect(miscounts < 2, "each series to be longer by one", game.problem)
    end
  end
end

--- Tries whether the game waits for the player, and does not just run through its rounds.
---@param game RubricGame
---@return fun() check fails the scenario if it did not wait
---@return boolean has_waited
function player.try_waiting(game)
  local wanted = "the game to wait for the answer to " .. game:describe_round()
  local has_waited = not game:goes_on_alone()
  local during = panel.period(game.series.at, now())
  local problem = { text = "it went on with no button pressed", during = during }
  return function() player.expect(has_waited, wanted, problem) end, has_waited
end

return player

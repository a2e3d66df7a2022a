#!/usr/bin/env bats
# A file's before_each, which is played once for several scenarios, and restores in reports.
load ../../support/common

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir suite
  printf 'firmware = "demo:simon"\nled = { green = "D10" }\nbutton = { green = "D6" }\n' \
    >suite/board.toml
  cat >suite/a.lua <<'LUA'
local count = 0
before_each(function()
  wait(100 + math.random(50))
  count = count + 1
  expect.that(not params.breaks, "the opening to hold")
end)
local function presses(times)
  return function()
    count = count + 1
    for _ = 1, times do button.green:press { hold = 20 } end
    expect.equal(count + times, 3)
  end
end
scenario("one", presses(1))
scenario("two", presses(2))
scenario("again", presses(1))
scenario("hurried", { timeout = 50 }, presses(1))
scenario("pinned", { seed = 9 }, presses(1))
scenario("left out", { skip = "not yet" }, presses(1))
LUA
}

essence() {
  jq -c '.scenarios[] | del(.wall_ms, .index)' "$@"
}

@test "scenarios that share an opening give the results that each gives alone" {
  run -1 avrhil run suite --seeds 2 --json all.json
  [[ $(jq -r '[.scenarios[].status[:1]] | add' all.json) == ppffppffps ]]
  for name in one two again hurried pinned; do
    for seed in 1 2; do
      run avrhil run suite --name "$name" --seed $seed --json one.json
      essence one.json
    done | uniq
  done >alone
  diff <(essence all.json | head -n -1) alone
}

@test "a failure in the opening fails each scenario, at the opening's line" {
  echo 'params = { breaks = true }' >>suite/board.toml
  run -1 avrhil run suite --name one --name two --json out.json
  [[ $(jq -r '[.scenarios[] | .status] | unique[]' out.json) == failed ]]
  output_has "a.lua:5" "the opening to hold" "0 of 2 points"
}

@test "a second before_each is refused" {
  echo 'before_each(print)' >>suite/a.lua
  run -2 avrhil run suite
  output_has "a.lua:20" "only one before_each, and line 2 has it"
}

@test "a scenario needs a check of its own, or a step under a standing check of the opening" {
  statuses_after() {
    echo "before_each(function() wait(1) expect.that(true) $1 end)
          scenario('empty', function() end)
          scenario('waits', function() wait(1) end)
          scenario('checks', function() expect.that(true) end)" >suite/a.lua
    run -2 avrhil run suite --json out.json
    output_has "a.lua:2" "checks nothing of its own"
    [[ $(jq -r '[.scenarios[].status[:1]] | add' out.json) == "$2" ]]
  }
  statuses_after '' eep
  statuses_after 'firmware.calls "main"' eep
  statuses_after 'never.text "wrong"' epp
}

@test "a top level that stalls with few instructions is stopped, and a slow one is not" {
  for stall in 'local s = ("a"):rep(1000000) while utf8.len(s) do end' \
    'table.concat(setmetatable({}, { __index = table.concat }), "", 1, math.maxinteger)'; do
    echo "$stall" >suite/b.lua
    run -2 avrhil run suite/b.lua --max-stall-seconds 1
    output_has "b.lua: the script computed for 1 s"
  done
  echo 'local s = ("a"):rep(1000000) for _ = 1, 200 do utf8.len(s) end
        scenario("slow", function() wait(1) expect.that(true) end)' >suite/b.lua
  run -0 avrhil run suite/b.lua
}

@test "a large save counts as more of the script's memory than a small one" {
  echo 'scenario("saves", function()
          local saves = {}
          for index = 1, 20 do
            for _ = 1, params.steps or 1 do wait(0.01) end
            saves[index] = save_board()
          end
          expect.that(true)
        end)' >suite/a.lua
  run -0 avrhil run suite --max-lua-bytes 3000000
  echo 'params = { steps = 2000 }' >>suite/board.toml
  run -2 avrhil run suite --max-lua-bytes 3000000
  output_has "3000000 bytes of Lua memory"
}

@test "the result has the stack of a try that was taken back, and a repeated warning once" {
  echo 'scenario("back", function()
          local saved = save_board()
          for _ = 1, 3 do
            button.green:down()
            power.reset()
            wait(500)
            button.green:up()
            serial.match "."
            print(firmware.memory().stack)
            restore_board(saved)
          end
        end)' >suite/a.lua
  run -0 avrhil run suite --json out.json
  [[ $(jq '.scenarios[0].warnings | length' out.json) == 1 ]]
  jq -e '.scenarios[0] | .memory.peak_stack_bytes == (.log | split("\n")[0] | tonumber)' out.json
}

@test "the log shows a restore, and coverage keeps what was taken back" {
  echo 'scenario("back", function()
          wait(1)
          local saved = save_board()
          wait "3s"
          if not params.stays then restore_board(saved) end
          expect.that(true)
        end)' >suite/a.lua
  run -0 avrhil run suite --verbose --coverage back.info --html back.html --profile back.profile
  output_has "0.001 s  script      restore_board()" "3.0 s simulated"
  echo 'params = { stays = true }' >>suite/board.toml
  run -0 avrhil run suite --coverage stays.info
  diff back.info stays.info
}

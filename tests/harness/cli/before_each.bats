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

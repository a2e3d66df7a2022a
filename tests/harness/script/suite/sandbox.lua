-- No script can swallow a failure, outrun a limit, reach the host or vary between runs.
local p = require "puppet"
local passes, fails, errs = p.passes, p.fails, p.errs

local function spin()
  while true do
  end
end

local function on_close(action)
  return setmetatable({}, { __close = action })
end

local catchers = {
  pcall = pcall,
  xpcall = function(body)
    xpcall(body, spin)
  end,
  resume = function(body)
    coroutine.resume(coroutine.create(body))
  end,
  wrap = function(body)
    pcall(coroutine.wrap(function()
      local _ <close> = on_close(spin)
      body()
    end))
  end,
  close = function(body)
    local thread = coroutine.create(function()
      local _ <close> = on_close(body)
      coroutine.yield()
    end)
    coroutine.resume(thread)
    coroutine.close(thread)
  end,
  load = load,
  retry = function(body)
    while true do
      pcall(body)
    end
  end,
}

for name, catch in pairs(catchers) do
  fails("a failure stands under " .. name, { "expected  the first", "!went on" }, function()
    wait(1)
    catch(function()
      expect.that(false, "the first")
    end)
    print "went on"
  end)

  errs("an endless loop ends under " .. name, { "sandbox.lua:6", "--max-lua-instructions" }, function()
    catch(spin)
  end)

  errs("the memory limit stands under " .. name, { "--max-lua-bytes" }, function()
    catch(function()
      return ("x"):rep(10000000)
    end)
  end)
end

for _, runaway in ipairs {
  "while true do now() end",
  "while true do wait(0) end",
  "while not led.red:is_on() do end",
  "wait(10, function() while true do end end)",
  '("a"):rep(40):find(("a*"):rep(20) .. "b")',
  '("a"):rep(40):match(("a?"):rep(40) .. ("a"):rep(41))',
  '("a"):rep(9000):gsub(".-b", "")',
  'for _ in ("("):rep(9000):gmatch "%b()" do end',
  '("a"):rep(60):find "([%w]+)(%a+)(.+)(.*)(.-)%1%f[b]"',
  '(""):rep(1 << 60)',
  "table.move({}, 1, 1 << 60, 2)",
  "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)",
  'while true do local _ = ("x"):rep(1000000) end',
} do
  errs(runaway, { "--max-lua-instructions" }, function()
    pcall(assert(load(runaway:match "^%(" and "return " .. runaway or runaway)))
  end)
end

passes("work is counted afresh whenever time passes, and garbage is not held against a script", function()
  for _ = 1, 20 do
    for _ = 1, 300000 do
    end
    local _ = ("x"):rep(2000000)
    wait(1)
  end
  expect.that(true)
end)

errs("an ordinary error has its line", { "sandbox.lua:", "attempt to index a nil value" }, function()
  return params.missing.field
end)

errs("an error in a replaced function blames its caller", { "sandbox.lua:", "'pairs'", "!avrhil:" }, function()
  local _ = pairs(params.missing)
end)

errs("the host's libraries are named as missing", { "only Lua's pure libraries" }, function()
  os.exit(0)
end)

errs("endless recursion", { "sandbox.lua:" }, function()
  local function deeper()
    return 1 + deeper()
  end
  deeper()
end)

local function holds(name, body)
  passes(name, function()
    wait(1)
    body()
  end)
end

holds("ordinary errors can be caught, and coroutines may call the board", function()
  expect.equal({ pcall(error, "oops") }, { false, "oops" })
  expect.equal({ xpcall(error, string.upper, "oops") }, { false, "OOPS" })
  local steps = coroutine.wrap(function()
    wait(5)
    coroutine.yield(now())
    error("done", 0)
  end)
  expect.near(steps(), 6, 0.01)
  expect.equal({ pcall(steps) }, { false, "done" })
end)

holds("nothing reaches the host", function()
  for _, name in ipairs { "io", "os", "debug", "package", "dofile", "loadfile" } do
    expect.that(_G[name] == nil and not pcall(require, name), name)
  end
  expect.that(not pcall(require, "../sandbox") and not pcall(require, "..lib.puppet"))
  expect.that(string.dump == nil and load("\27Lua", "chunk", "b") == nil)
  expect.that(not pcall(setmetatable, {}, { __gc = spin }))
  expect.that(require "puppet" == p)
end)

holds("pairs and next visit keys in sorted order", function()
  local older, newer = {}, function() end
  local wanted = { -1, 2, 2.5, 10, "A", "a", "b", false, true, older, newer }
  local subject, by_pairs, by_next = {}, {}, {}
  for index = #wanted, 1, -1 do
    subject[wanted[index]] = index
  end
  for key in pairs(subject) do
    by_pairs[#by_pairs + 1] = key
  end
  for key in next, subject do
    by_next[#by_next + 1] = key
    subject[key] = nil
  end
  expect.equal(by_pairs, wanted)
  expect.equal(by_next, wanted)
  expect.that(next(subject) == nil)
  local own = setmetatable({}, {
    __pairs = function()
      return ipairs { "own" }
    end,
  })
  local iterator, state, first = pairs(own)
  expect.equal({ iterator(state, first) }, { 1, "own" })
end)

holds("table.sort is stable", function()
  local items = {}
  for index = 1, 333 do
    items[index] = { index = index, rank = math.random(5) }
  end
  table.sort(items, function(first, second)
    return first.rank < second.rank
  end)
  for index = 2, #items do
    local before, item = items[index - 1], items[index]
    expect.that(before.rank < item.rank or (before.rank == item.rank and before.index < item.index))
  end
  local words = { "c", "a", "b" }
  table.sort(words)
  expect.equal(words, { "a", "b", "c" })
end)

holds("math.random keeps to its range, and randomseed starts it again", function()
  local seen = {}
  for _ = 1, 200 do
    seen[math.random(-1, 2)] = true
    local fraction = math.random()
    expect.that(fraction >= 0 and fraction < 1)
  end
  expect.equal(seen, { [-1] = true, [0] = true, true, true })
  math.randomseed(5)
  local first = math.random(1 << 40)
  math.randomseed(5)
  expect.equal(math.random(1 << 40), first)
end)

holds("no address shows", function()
  local subject = {}
  expect.equal({ tostring(subject), tostring(print), tostring(led.red) }, { "table: 1", "function: 2", "led.red" })
  expect.equal(("%d%% %5s"):format(1, subject), "1% table: 1")
  expect.that(not pcall(string.format, "%p", subject))
end)

holds("patterns on long text work as ever", function()
  local text = ("key = value\n"):rep(2000)
  expect.equal(select(2, text:gsub("(%w+)%s*=%s*([^\n]-)\n", "%2")), 2000)
  expect.equal(text:match "^(.*)$", text)
  expect.equal({ text:find("y = v", -12, true) }, { #text - 9, #text - 5 })
end)

holds("params come from the board file", function()
  expect.equal(params, { rounds = 5, names = { "a", "b" } })
end)

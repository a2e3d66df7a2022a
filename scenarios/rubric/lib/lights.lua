-- The LEDs as the player sees them. One whose pin is no output only glows, which its probe sees.
-- Each mix of an RGB LED is a light of its own.
local wiring = require "wiring"

local lights = {}

--- The LEDs that only glow.
---@type string[]
lights.dim = {}

---@type table<string, table>
lights.by_name = {}

local function glow_of(name, probe)
  local glow = {}
  function glow.is_on() return probe:level() == "high" end
  function glow.flashes(_, options)
    local flashes, lit_at = {}, nil
    for _, edge in ipairs(probe:edges { since = options.since }) do
      if edge.level == "high" then
        lit_at = edge.at
      elseif lit_at then
        flashes[#flashes + 1] = { name = name, at = lit_at, duration = edge.at - lit_at }
      end
    end
    return flashes
  end
  return glow
end

local primaries = wiring.primaries or {}
-- The pins are written one after the other, and PWM begins up to a period late.
local shortest_mix = 15

local function mix_of(name, bits)
  local mix = {}
  function mix.is_on()
    local lit = 0
    for index, primary in ipairs(primaries) do
      lit = lit | (led[primary]:is_on() and 1 << index - 1 or 0)
    end
    return lit == bits
  end
  function mix.flashes(_, options)
    local edges, flashes, lit = {}, {}, 0
    for index, primary in ipairs(primaries) do
      for _, flash in ipairs(led[primary]:flashes(options)) do
        edges[#edges + 1] = { at = flash.at, bit = 1 << index - 1 }
        edges[#edges + 1] = { at = flash.at + flash.duration, bit = 1 << index - 1 }
      end
    end
    table.sort(edges, function(first, second) return first.at < second.at end)
    for index = 1, #edges - 1 do
      local at, duration = edges[index].at, edges[index + 1].at - edges[index].at
      lit = lit ~ edges[index].bit
      if lit == bits and duration >= shortest_mix then
        flashes[#flashes + 1] = { name = name, at = at, duration = duration }
      end
    end
    return flashes
  end
  return mix
end

--- The board's LEDs that make up these lights.
---@type string[]
lights.parts = wiring.primaries or wiring.leds

for _, name in ipairs(wiring.leds) do
  lights.by_name[name] = wiring.mixes[name] and mix_of(name, wiring.mixes[name]) or led[name]
  for probe_name, probe in pairs(pin) do
    if probe_name == "glow_" .. name then
      lights.dim[#lights.dim + 1], lights.by_name[name] = name, glow_of(name, probe)
    end
  end
end

return lights

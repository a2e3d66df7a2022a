-- The LEDs as the player sees them. One whose pin is no output only glows, which its probe sees.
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

for _, name in ipairs(wiring.leds) do
  lights.by_name[name] = led[name]
  for probe_name, probe in pairs(pin) do
    if probe_name == "glow_" .. name then
      lights.dim[#lights.dim + 1], lights.by_name[name] = name, glow_of(name, probe)
    end
  end
end

return lights

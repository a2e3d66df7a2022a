--- A new table with the same keys and values.
---@param source table
---@return table
return function(source)
  local copy = {}
  for key, value in pairs(source) do
    copy[key] = value
  end
  return copy
end

scenario("it never fills and drains at once", { tags = { "explore" } }, function()
  never.overlap(pin.drain, pin.fill)
end)

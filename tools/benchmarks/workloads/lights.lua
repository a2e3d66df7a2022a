scenario("the workload lights an LED", { timeout = "7200s" }, function()
  wait(params.seconds * 1000)
  expect.that(led.dim:is_on() or #led.blink:flashes() > 0 or params.seconds < 1, "the workload ran")
end)

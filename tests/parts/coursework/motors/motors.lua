local function ask(...)
  for _, command in ipairs { ... } do
    serial.send(command .. "\n")
    serial.expect "done"
  end
end

scenario("full steps on the coils turn a motor either way", function()
  stepper.plain:expect { holding = false }
  ask "c59a6 64 3e8"
  stepper.plain:expect { steps = 100, angle = 180, holding = true }
  stepper.geared:expect { steps = 100, angle = 100 * 360 / 2048 }
  ask "c56a9 68 3e8"
  stepper.plain:expect { steps = -4 }
  ask "c0 1 3e8"
  stepper.plain:expect { steps = -4, holding = false }
end)

scenario("one coil at a time stands half a step from two", function()
  ask "c1824 8 3e8"
  stepper.plain:expect { steps = 7.5 }
end)

scenario("pins in the wrong order [warned: only shakes]", function()
  ask "c5fa0 28 3e8"
  expect.equal(stepper.plain:read "steps", 0)
end)

scenario("steps that come too fast [warned: cannot make more than 5000]", function()
  ask("h3", "p3e8 32")
  wait "10ms"
  expect.near(stepper.axis:read "steps", 0, 500)
  stepper.fine:expect { steps = 1000 / 16 }
end)

scenario("an A4988 follows DIR and its microstep pins", function()
  ask("h3", "pc8 1f4")
  stepper.axis:expect { steps = 200, angle = 360 }
  stepper.fine:expect { steps = 12.5 }
  ask("l3", "h6", "p3 1f4")
  stepper.axis:expect { steps = 199.25 }
  ask("l6", "p1 1f4")
  stepper.axis:expect { steps = 199 }
end)

scenario("an A4988 that is disabled or asleep turns nothing", function()
  ask("l3", "h4", "p8 1f4")
  stepper.axis:expect { steps = 0, holding = false }
  ask("l5", "l4", "p3 1f4")
  stepper.axis:expect_steady("10ms", { since = now() - 2 })
  stepper.axis:expect { steps = 0, holding = false }
end)

scenario("a step right after waking [warned: 1 ms after SLEEP]", function()
  ask("l3", "l5")
  serial.send "h5\np1 1\n"
  stepper.axis:expect { steps = -1 }
end)

scenario("a pulse of two cycles [warned: for 1 µs]", function()
  ask("l3", "q")
end)

scenario("DIR is not made an output [warned: while DIR floats]", function()
  ask "p1 1f4"
end)

scenario("the enable pin is not made an output [warned: enable pin D9 floats]", function()
  ask("h7", "l8")
  dc_motor.wheel:expect { direction = "forward" }
end)

scenario("the enable pin may be set a moment after the direction", function()
  ask("h7", "l8", "w9 80")
  dc_motor.wheel:expect { drive = 50 }
end)

scenario("a DC motor follows its bridge's inputs and the PWM on its enable pin", function()
  ask("l9", "h7", "l8")
  dc_motor.wheel:expect_steady("100ms", { since = 0 })
  ask "h9"
  local began = now()
  dc_motor.wheel:expect { drive = 100, direction = "forward" }
  expect.near(dc_motor.wheel:expect { rpm = 200 }.at - began, 280, 30)
  ask("w9 40", "l7", "h8")
  dc_motor.wheel:expect { drive = -25, rpm = -50, direction = "backward" }
  dc_motor.wheel:expect_steady "500ms"
end)

scenario("braking stops it sooner than coasting", function()
  local function time_to_stop(command)
    ask("h9", "h7", "l8")
    dc_motor.wheel:expect { rpm = 200 }
    ask(command)
    local began = now()
    return dc_motor.wheel:expect { direction = "stopped" }.at - began
  end
  expect.near(time_to_stop "l7", 280, 30)
  expect.near(time_to_stop "l9", 1340, 60)
end)

scenario("a motor behind one transistor", function()
  ask "wa 80"
  dc_motor.fan:expect { drive = 50, rpm = 1500 }
end)

scenario("a motor does not turn on too little drive", function()
  ask "wa 05"
  dc_motor.fan:expect { drive = 2 }
  dc_motor.fan:expect_steady "300ms"
  expect.equal(dc_motor.fan:read "direction", "stopped")
  ask "wa 33"
  dc_motor.fan:expect { drive = 20, rpm = 600 }
end)

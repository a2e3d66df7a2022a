---@meta
-- The scenario API, for the Lua language server. docs/scenarios.md has the rules in full.

---A string with a unit ("50us", "300ms", "1.5s", "2min") or a number of milliseconds.
---@alias Duration string|number

---@alias Fault "restart"|"watchdog"|"interrupt"|"stack"|"memory"|"opcode"|"abort"

---@class Match
---@field at number when it began, in milliseconds since the scenario did

---@class WaitOptions
---@field within? Duration 5 s by default

---@class SinceOptions
---@field since? Duration count what began from this time on

---@class CheckOptions: WaitOptions, SinceOptions

---@class ScenarioOptions
---@field points? number 1 by default
---@field tags? string[]
---@field timeout? Duration of simulated time, 10 min by default
---@field seed? integer pins the seed, whatever the flags say
---@field skip? string|false why it is not run
---@field allow? Fault[] the faults that do not fail it
---@field power_cuts? boolean repeat it for each cut of `power.cut_during`
---@field hidden? boolean students' feedback has only its name, its points and its hint
---@field hint? string shown when it fails
---@field needs? string|string[] the names of scenarios without which it fails
---@field uses? string|string[] parts such as "lcd.main"; it fails on a board that lacks one

---Declares a scenario. It starts in a fresh Lua state, on a freshly powered board.
---@param name string
---@param options ScenarioOptions
---@param body fun()
---@overload fun(name: string, body: fun())
function scenario(name, options, body) end

---Gives the function with which each scenario of this file begins.
---@param opening fun()
function before_each(opening) end

---The `[params]` of the board file.
---@type table<string, any>
params = {}

---Lets time pass. With a condition, which may only read: its first true value, or nil.
---@generic T
---@param duration Duration
---@param condition? fun(): T
---@return T?
function wait(duration, condition) end

---Lets time pass until one of the LEDs changes, or the firmware reads one of the buttons.
---@param duration Duration the longest to wait
---@param parts { leds?: (Part|string)[], buttons?: (Part|string)[] }
---@return boolean was_active
function wait_for_activity(duration, parts) end

---@class SavedBoard

---Saves the board and its clock. The script's own variables are not saved.
---@return SavedBoard
function save_board() end

---Puts the board and its clock back as they were at a save.
---@param saved SavedBoard
function restore_board(saved) end

---Milliseconds since the scenario began.
---@return number
function now() end

---@class Part
---@field name string
---@field index integer its place among its kind in the board file, from 1

---@class ReadingOptions: WaitOptions
---@field tolerance? number how far a number may be out, in its own unit

---@class Flash: Match
---@field name string of the LED
---@field duration number
---@field hz? number the tone that sounded with it

---@class WatchOptions: CheckOptions
---@field count integer
---@field leds? (string|integer|Led)[] all by default
---@field quiet? Duration go on until the LEDs have been dark this long
---@field ready? "poll" go on until the buttons are read after a flash

---Waits for flashes of a single LED. With `quiet` or `ready`, gives the last `count` of them.
---@param options WatchOptions
---@return Flash[]
function watch(options) end

---@class Led: Part
local Led = {}

---As an eye sees it: PWM is on, and a glitch is not.
---@return boolean
function Led:is_on() end

---@param options? CheckOptions
---@return Match
function Led:expect_on(options) end

---@param options? CheckOptions
---@return Match
function Led:expect_off(options) end

---It does not change for the whole duration.
---@param duration Duration
---@param options? SinceOptions
---@return Match
function Led:expect_steady(duration, options) end

---The share of the next `duration` that it spends lit, from 0 to 1.
---@param duration Duration
---@return number
function Led:duty(duration) end

---Those that have finished.
---@param options? SinceOptions
---@return Flash[]
function Led:flashes(options) end

---@class PressOptions: WaitOptions
---@field hold? Duration without it: until the firmware has read the button, then 80 ms more
---@field bounce? Duration

---@class Button: Part
local Button = {}

---Presses and releases it.
---@param options? PressOptions
---@return Match
function Button:press(options) end

---@param options? { bounce?: Duration }
---@return Match
function Button:down(options) end

---@param options? { bounce?: Duration }
---@return Match
function Button:up(options) end

---Waits until the firmware next reads it: by its port, its ADC channel or its interrupt.
---@param options? WaitOptions
---@return Match
function Button:await_poll(options) end

---When the firmware last read it, if ever.
---@return number?
function Button:last_read() end

---An external or pin-change interrupt is enabled on its pin.
---@return boolean
function Button:has_interrupt() end

---@class Tone: Match
---@field hz number
---@field duration number so far, for a tone that is still sounding

---@class ToneOptions: CheckOptions
---@field duration? Duration wait for the tone to end, and check its length
---@field tolerance? number 0.03 by default

---@class Buzzer: Part
local Buzzer = {}

---@param hz number
---@param options? ToneOptions
---@return Tone
function Buzzer:expect_tone(hz, options) end

---No sound for the whole duration.
---@param duration Duration
---@param options? SinceOptions
---@return Match
function Buzzer:expect_silence(duration, options) end

---It stays silent, or goes on with the same tone, for the whole duration.
---@param duration Duration
---@param options? SinceOptions
---@return Match
function Buzzer:expect_steady(duration, options) end

---All so far, with the one that is sounding.
---@param options? SinceOptions
---@return Tone[]
function Buzzer:tones(options) end

---@class TextMatch: Match
---@field text string
---@field [integer] string the captures of a regular expression

---@class SerialMatch: TextMatch
---@field ends_at number when the stop bit of its last byte ended

---@class (exact) SendOptions
---@field within? Duration for the firmware to listen
---@field baud? number in place of the line's own
---@field format? string in place of the line's own, such as "8O1"
---@field ninth_bit? boolean of each byte, in frames of nine data bits

---@class SerialFrame: Match
---@field ends_at? number nil for a break that still lasts
---@field value integer with its ninth bit
---@field error? "parity"|"framing"|"break"

serial = {}

---Sends bytes at the line's rate, with no newline added, and returns when the last has arrived.
---@param text string|integer
---@param options? SendOptions
---@return Match
function serial.send(text, options) end

---Holds the line low, and returns when it is high again.
---@param duration Duration
---@param options? WaitOptions
---@return Match
function serial.send_break(duration, options) end

---The frames that the firmware has sent since the latest stimulus.
---@param options? SinceOptions
---@return SerialFrame[]
function serial.frames(options) end

---@param text string|integer
---@param options? CheckOptions
---@return SerialMatch
function serial.expect(text, options) end

---@param regex string in RE2's syntax, not a Lua pattern
---@param options? CheckOptions
---@return SerialMatch
function serial.match(regex, options) end

---The text has not come since the latest stimulus, and does not for the whole duration.
---@param text string|integer
---@param duration Duration
---@param options? SinceOptions
---@return Match
function serial.expect_no(text, duration, options) end

---All output so far.
---@return string
function serial.text() end

---The firmware's receiver is on.
---@return boolean
function serial.is_listening() end

---@class ScreenMatch: Match
---@field row integer
---@field col integer

---@class Cell
---@field char string
---@field fg string "red", "bright_red" or "#rrggbb"
---@field bg string
---@field bold? boolean
---@field underline? boolean
---@field reverse? boolean fg and bg are already swapped

screen = {}

---Nothing on it changes for the whole duration.
---@param duration Duration
---@param options? SinceOptions
---@return Match
function screen.expect_steady(duration, options) end

---Waits until the text shows, at least partly written since the latest stimulus.
---@param text string|integer
---@param options? CheckOptions
---@return ScreenMatch
function screen.expect(text, options) end

---With `{ since = 0 }`, old text that is still showing fails it too.
---@param text string|integer
---@param duration Duration
---@param options? SinceOptions
---@return Match
function screen.expect_no(text, duration, options) end

---The rows, without trailing blanks.
---@return string
function screen.text() end

---@param row integer from 1 to 24
---@param col integer from 1 to 80
---@return Cell
function screen.cell(row, col) end

---A mouse press and release, in the mode that the firmware enabled.
---@param row integer
---@param col integer
---@param options? WaitOptions
---@return Match
function screen.click(row, col, options) end

eeprom = {}

---@param addr integer
---@param count integer
---@return string
function eeprom.read(addr, count) end

---@param addr integer
---@param bytes string
function eeprom.write(addr, bytes) end

---The firmware's writes so far.
---@return { addr: integer, value: integer, at: number }[]
function eeprom.writes() end

---@class Cut: Match
---@field interrupted boolean false in the run whose save went to its end
---@field write? integer which EEPROM write of the save, from 1
---@field phase? "before"|"during"|"after"
---@field addr? integer

---@class CutOptions: WaitOptions
---@field quiet? Duration with no write, after which the save is over; 250 ms by default

power = {}

---Off and on: the EEPROM stays, and RAM does not.
---@return Match
function power.cycle() end

---The reset pin.
---@return Match
function power.reset() end

---Marks the save of a scenario with `power_cuts = true`. Returns with the board just powered on.
---@param save fun() makes the firmware write to its EEPROM; it is left at the cut
---@param options? CutOptions
---@return Cut
function power.cut_during(save, options) end

firmware = {}

---A variable or a register, or a part of one: "motor.axis[1].speed", "motor.c:state", "PORTB".
---@param path string
---@param options? { signed?: boolean, typed?: boolean }
---@return any value a number, a boolean or a table, as its type has it
function firmware.read(path, options) end

---A stimulus. Members and elements that a table leaves out stay as they are.
---@param path string
---@param value number|boolean|string|table
function firmware.write(path, value) end

---Times a function or an interrupt handler from now on. The table stays up to date.
---@param name string
---@return { count: integer, min_cycles: integer, max_cycles: integer }
function firmware.calls(name) end

---@param symbol string
---@return string
function firmware.bytes(symbol) end

---In bytes; `stack` is the peak so far, and `spare` the RAM that it and the heap leave.
---@return { flash: integer, ram: integer, stack: integer, spare: integer }
function firmware.memory() end

---At most this much flash, RAM and stack, and at least this much to spare.
---@param bounds { flash?: integer, ram?: integer, stack?: integer, spare?: integer }
function firmware.expect_memory(bounds) end

---Spinning or asleep with interrupts off.
---@return boolean
function firmware.is_halted() end

---Standing checks: from the call to the end of the scenario, whatever else it is waiting for.
never = {}

---The text does not come on the serial line.
---@param text string|integer
function never.text(text) end

---No two of these LEDs are on at once for 1 ms or more.
---@param first Led|string
---@param second Led|string
---@param ... Led|string
function never.together(first, second, ...) end

---No pulse on a bare pin is shorter than `under` or longer than `over`.
---@param pin Pin|string
---@param bounds { level?: "high"|"low", under?: Duration, over?: Duration }
function never.pulse(pin, bounds) end

---Two bare pins are not high at once, and neither rises within `gap` of the other's fall.
---@param first Pin|string
---@param second Pin|string
---@param options? { gap?: Duration }
function never.overlap(first, second, options) end

---The condition, which may only read, is tried each millisecond.
---@param condition fun(): any
---@param why string what must never be so
function never.that(condition, why) end

expect = {}

---Tables compare by content.
---@param actual any
---@param wanted boolean|number|string|table
---@param why? string
function expect.equal(actual, wanted, why) end

---@param actual number|string|nil
---@param wanted number
---@param margin number
---@param why? string
function expect.near(actual, wanted, margin, why) end

---@param condition any
---@param why? string what was expected
---@param options? { observed?: any, during?: number[] } what a failure shows, and of what time
function expect.that(condition, why, options) end

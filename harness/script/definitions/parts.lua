---@meta
-- The calls that displays and inputs have of their own kind. catalogue.lua has the rest.

---@class Display: Part
local Display = {}

---Nothing that it shows changes for the whole duration.
---@param duration Duration
---@param options? SinceOptions
---@return Match
function Display:expect_steady(duration, options) end

---Its whole text, or a digest of its picture.
---@return string
function Display:shows() end

---Waits until `shows()` gives this.
---@param content string
---@param options? WaitOptions
---@return Match
function Display:expect_shows(content, options) end

---@class WrittenDisplay: Display
local WrittenDisplay = {}

---It is not written since the latest stimulus, nor for the whole duration.
---@param content string text, or a picture on a display of dots
---@param duration Duration
---@param options? SinceOptions
---@return Match
function WrittenDisplay:expect_no(content, duration, options) end

---@param options? WaitOptions
---@return Match
function WrittenDisplay:expect_blank(options) end

---@class LcdOptions: CheckOptions
---@field row? integer
---@field col? integer where the text must begin

---@class LcdCell
---@field char string
---@field code integer
---@field cursor boolean
---@field dots? string eight lines of "#" and "."

---@class Lcd: WrittenDisplay
local Lcd = {}

---Waits for text in one row, written since the latest stimulus. "\1" is custom character 1.
---@param text string
---@param options? LcdOptions
---@return { at: number, row: integer, col: integer }
function Lcd:expect(text, options) end

---@class LcdMatch: TextMatch
---@field row integer from 1
---@field col integer from 1

---Waits for a regular expression in RE2's syntax, on the text as `text()` gives it.
---@param regex string
---@param options? CheckOptions
---@return LcdMatch
function Lcd:match(regex, options) end

---The rows, without trailing blanks.
---@return string
function Lcd:text() end

---@param row integer from 1
---@param col integer from 1
---@return LcdCell
function Lcd:cell(row, col) end

---@return boolean
function Lcd:is_backlit() end

---@class SevenSegment: WrittenDisplay
local SevenSegment = {}

---Waits until it has changed to this text since the latest stimulus: "12.5", "12:30", "Err".
---@param text string
---@param options? CheckOptions
---@return Match
function SevenSegment:expect(text, options) end

---A dark digit is a space, and an unreadable one "?".
---@return string
function SevenSegment:text() end

---The lit segments, such as "abdeg.".
---@param digit integer from 1, at the left
---@return string
function SevenSegment:segments(digit) end

---@class Tm1637: SevenSegment

---@class Max7219Digits: SevenSegment

---@class OledOptions: CheckOptions
---@field x? integer
---@field y? integer

---@class Oled: WrittenDisplay
local Oled = {}

---Waits for a picture, written since the latest stimulus: "#" is lit, "." dark and "?" either.
---@param picture string
---@param options? OledOptions
---@return { at: number, x: integer, y: integer }
function Oled:expect(picture, options) end

---@param area? { x?: integer, y?: integer, width?: integer, height?: integer }
---@return string
function Oled:picture(area) end

---@param x integer from 0
---@param y integer from 0
---@return boolean
function Oled:pixel(x, y) end

---"#rrggbb", or a hue at any brightness.
---@alias LedColour "off"|"red"|"green"|"blue"|"yellow"|"cyan"|"magenta"|"white"|string

---@class ColourOptions: WaitOptions
---@field tolerance? integer for each part of "#rrggbb"

---@class Max7219: Oled

---@class Nokia5110: Oled

---@class Tv: Oled

---@class Sh1107: Oled

---@class Epaper: Oled

---@class St7789: Ili9341

---In its pictures, the first letter of a hue stands for a pixel of that hue.
---@class Ili9341: Oled
local Ili9341 = {}

---@param x integer from 0
---@param y integer from 0
---@return string # "#rrggbb"
function Ili9341:colour(x, y) end

---@param x integer from 0
---@param y integer from 0
---@param colour LedColour
---@param options? ColourOptions
---@return Match
function Ili9341:expect_colour(x, y, colour, options) end

---@class RgbLed: Display
local RgbLed = {}

---@return string # "#rrggbb"
function RgbLed:colour() end

---@param colour LedColour
---@param options? ColourOptions
---@return Match
function RgbLed:expect_colour(colour, options) end

---@class Neopixel: Display
local Neopixel = {}

---@param number integer from 1, along the chain
---@return string # "#rrggbb"
function Neopixel:colour(number) end

---@return string[]
function Neopixel:colours() end

---@param number integer from 1, along the chain
---@param colour LedColour
---@param options? ColourOptions
---@return Match
function Neopixel:expect_colour(number, colour, options) end

---@param colours LedColour[]|LedColour one for each LED, or one for all
---@param options? ColourOptions
---@return Match
function Neopixel:expect_colours(colours, options) end

---@class Servo: Display
local Servo = {}

---In degrees; nil before its first pulse.
---@return number?
function Servo:angle() end

---@param degrees number
---@param options? { within?: Duration, tolerance?: number } 2 degrees by default
---@return Match
function Servo:expect_angle(degrees, options) end

---Each angle that it was sent to, the first too.
---@param options? SinceOptions
---@return { at: number, angle: number }[]
function Servo:moves(options) end

---@class ShiftRegister: Display
local ShiftRegister = {}

---The outputs, with q0 as bit 0; nil while they are disabled.
---@return integer?
function ShiftRegister:value() end

---@param value integer
---@param options? WaitOptions
---@return Match
function ShiftRegister:expect_value(value, options) end

---@class Switch: Part
local Switch = {}

---@return boolean
function Switch:is_on() end

---@class Joystick: Part
local Joystick = {}

---@param x number from -1 (0 V) to 1
---@param y number from -1 (0 V) to 1
function Joystick:move(x, y) end

---@param options? PressOptions
---@return Match
function Joystick:press(options) end

---@return Match
function Joystick:down() end

---@return Match
function Joystick:up() end

---@class Keypad: Part
local Keypad = {}

---Holds the key until the firmware has scanned it, and 80 ms more.
---@param key string|integer
---@param options? PressOptions
---@return Match
function Keypad:press(key, options) end

---Presses the key of each character in turn.
---@param keys string|integer
---@param options? PressOptions
---@return Match
function Keypad:type(keys, options) end

---@param key string|integer
---@return Match
function Keypad:down(key) end

---@param key string|integer
---@return Match
function Keypad:up(key) end

---@class IrReceiver: Part
local IrReceiver = {}

---Presses a key of the remote, and returns when its frame has been sent.
---@param key string|integer "power", "plus", "play", "0" ...
---@param options? { hold?: Duration } a key that is held sends a repeat code every 108 ms
---@return Match
function IrReceiver:press(key, options) end

---Sends any NEC frame.
---@param command integer
---@param options? { address?: integer, hold?: Duration }
---@return Match
function IrReceiver:send(command, options) end

---@class RotaryEncoder: Part
local RotaryEncoder = {}

---Turns the knob, and returns when it has got there.
---@param detents integer clockwise, or the other way if it is negative
---@return Match
function RotaryEncoder:turn(detents) end

---@class I2cEeprom: Display
local I2cEeprom = {}

---@param address integer
---@param count integer
---@return string
function I2cEeprom:bytes(address, count) end

---Puts bytes in the chip, in no time.
---@param address integer
---@param bytes string
function I2cEeprom:store(address, bytes) end

---@class SdCard: Display
local SdCard = {}

---What the file holds now, or nil if there is none.
---@param path string
---@return string?
function SdCard:file(path) end

---The names in a folder, in order. A folder's name ends with "/".
---@param folder? string
---@return string[]?
function SdCard:files(folder) end

---Waits until the file holds this text somewhere.
---@param path string
---@param text string
---@param options? WaitOptions
---@return Match
function SdCard:expect_file(path, text, options) end

---@alias PinLevel "high"|"low"|"floating"

---@class PulseOptions: CheckOptions
---@field level? "high"|"low"
---@field tolerance? number as a share of the width, 0.03 by default

---@class Pin: Part
local Pin = {}

---@param level PinLevel
function Pin:set(level) end

---Drives one level for the duration, and then the other.
---@param duration Duration
---@param options? { level?: "high"|"low" }
---@return Match
function Pin:pulse(duration, options) end

---@return PinLevel
function Pin:level() end

---@param options? WaitOptions
---@return Match
function Pin:expect_high(options) end

---@param options? WaitOptions
---@return Match
function Pin:expect_low(options) end

---@param options? WaitOptions
---@return Match
function Pin:expect_floating(options) end

---@param duration Duration
---@param options? SinceOptions
---@return Match
function Pin:expect_steady(duration, options) end

---Waits for a whole pulse that began since the latest stimulus and the previous match.
---@param width Duration
---@param options? PulseOptions
---@return { at: number, duration: number }
function Pin:expect_pulse(width, options) end

---The rising edges since the latest stimulus.
---@param options? SinceOptions
---@return integer
function Pin:count(options) end

---Every edge since the latest stimulus.
---@param options? SinceOptions
---@return { at: number, level: "high"|"low" }[]
function Pin:edges(options) end

---Over the whole periods in the next `duration`.
---@param duration Duration
---@return { hz: number, duty: number }
function Pin:measure(duration) end

---@class Uart
local Uart = {}

---Sends bytes at the line's rate, with no newline added, and returns when the last has arrived.
---@param text string|integer
---@param options? SendOptions
---@return Match
function Uart:send(text, options) end

---Holds the line low, and returns when it is high again.
---@param duration Duration
---@param options? WaitOptions
---@return Match
function Uart:send_break(duration, options) end

---The frames that the firmware has sent since the latest stimulus.
---@param options? SinceOptions
---@return SerialFrame[]
function Uart:frames(options) end

---@param text string|integer
---@param options? CheckOptions
---@return SerialMatch
function Uart:expect(text, options) end

---@param regex string in RE2's syntax, not a Lua pattern
---@param options? CheckOptions
---@return SerialMatch
function Uart:match(regex, options) end

---The text has not come since the latest stimulus, and does not for the whole duration.
---@param text string|integer
---@param duration Duration
---@param options? SinceOptions
---@return Match
function Uart:expect_no(text, duration, options) end

---All output so far.
---@return string
function Uart:text() end

---The firmware's receiver is on.
---@return boolean
function Uart:is_listening() end

---@class (exact) I2cOptions
---@field stop? boolean with false, the next transfer begins with a repeated START
---@field within? Duration for so long, an address that nothing acknowledges is called again

---@class I2c
local I2c = {}

---Writes the bytes. A missing acknowledge fails.
---@param address integer of seven bits; 0 is the general call
---@param bytes string
---@param options? I2cOptions
---@return Match
function I2c:write(address, bytes, options) end

---Reads so many bytes. A missing acknowledge fails.
---@param address integer
---@param count integer
---@param options? I2cOptions
---@return string
function I2c:read(address, count, options) end

---Calls the address once, and tells whether anything acknowledged it.
---@param address integer
---@return boolean
function I2c:answers(address) end

---@meta
-- tools/describe-parts writes this file. Change the part's spec.cpp instead.

---@class Led: Part
local Led = {}

---The value of a reading or a control.
---@param name "on"
---@return any
function Led:read(name) end

---@class (exact) LedReadings
---Whether an eye sees it lit.
---@field on? boolean

---Waits until all these readings hold.
---@param wanted LedReadings
---@param options? ReadingOptions
---@return Match
function Led:expect(wanted, options) end

---A light-emitting diode with its resistor.
---@type table<string|integer, Led>
led = {}

---@class Button: Part
local Button = {}

---@class (exact) ButtonControls
---Whether it is held down.
---@field pressed? boolean

---Sets controls. It takes no time.
---@param values ButtonControls|boolean
function Button:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Button:set_control(name, value) end

---The value of a reading or a control.
---@param name "pressed"
---@return any
function Button:read(name) end

---A push button. With no `pull` it needs the firmware's pull-up; without either, the pin floats and
---reads noise, and the run warns of it. Buttons with `volts` on one pin make a resistor ladder,
---which rests at 5 V, or at 0 V when one of them is pulled down.
---@type table<string|integer, Button>
button = {}

---@class Buzzer: Part
local Buzzer = {}

---A buzzer or a piezo element. Its pitch is measured from the edges on its pins, however the
---firmware makes them.
---@type table<string|integer, Buzzer>
buzzer = {}

---@class Analog: Part
local Analog = {}

---@class (exact) AnalogControls
---The voltage on the pin.
---@field volts? number

---Sets controls. It takes no time.
---@param values AnalogControls|number
function Analog:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Analog:set_control(name, value) end

---The value of a reading or a control.
---@param name "volts"
---@return any
function Analog:read(name) end

---A source of any voltage between the rails. Analog pins with nothing on them read noise drawn from
---the seed.
---@type table<string|integer, Analog>
analog = {}

---@class RgbLed: Part
local RgbLed = {}

---The value of a reading or a control.
---@param name "colour"
---@return any
function RgbLed:read(name) end

---@class (exact) RgbLedReadings
---As "#rrggbb". `expect` also takes the name of a hue.
---@field colour? string

---Waits until all these readings hold.
---@param wanted RgbLedReadings
---@param options? ReadingOptions
---@return Match
function RgbLed:expect(wanted, options) end

---A red, a green and a blue LED, seen as one colour.
---@type table<string|integer, RgbLed>
rgb_led = {}

---@class Switch: Part
local Switch = {}

---@class (exact) SwitchControls
---Whether it is switched on.
---@field on? boolean

---Sets controls. It takes no time.
---@param values SwitchControls|boolean
function Switch:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Switch:set_control(name, value) end

---The value of a reading or a control.
---@param name "on"
---@return any
function Switch:read(name) end

---A slide switch between the two rails.
---@type table<string|integer, Switch>
switch = {}

---@class Potentiometer: Part
local Potentiometer = {}

---@class (exact) PotentiometerControls
---Where the wiper is: 0 is the low end, and 1 is the high end.
---@field position? number

---Sets controls. It takes no time.
---@param values PotentiometerControls|number
function Potentiometer:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Potentiometer:set_control(name, value) end

---The value of a reading or a control.
---@param name "position"
---@return any
function Potentiometer:read(name) end

---A potentiometer. Its ends are on ground and on the supply, unless keys move them.
---@type table<string|integer, Potentiometer>
potentiometer = {}

---@class Joystick: Part
local Joystick = {}

---@class (exact) JoystickControls
---Where the stick is: -1 gives 0 V, and 1 gives 5 V.
---@field x? number
---Where the stick is: -1 gives 0 V, and 1 gives 5 V.
---@field y? number
---Whether its button is held down.
---@field pressed? boolean

---Sets controls. It takes no time.
---@param values JoystickControls
function Joystick:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Joystick:set_control(name, value) end

---The value of a reading or a control.
---@param name "x"|"y"|"pressed"
---@return any
function Joystick:read(name) end

---A thumb joystick with a button.
---@type table<string|integer, Joystick>
joystick = {}

---@class SevenSegment: Part
local SevenSegment = {}

---The value of a reading or a control.
---@param name "text"
---@return any
function SevenSegment:read(name) end

---@class (exact) SevenSegmentReadings
---All that it shows, exactly as `text()` gives it.
---@field text? string

---Waits until all these readings hold.
---@param wanted SevenSegmentReadings
---@param options? ReadingOptions
---@return Match
function SevenSegment:expect(wanted, options) end

---A 7-segment display of one to eight digits.
---@type table<string|integer, SevenSegment>
seven_segment = {}

---@class ShiftRegister: Part
local ShiftRegister = {}

---The value of a reading or a control.
---@param name "value"
---@return any
function ShiftRegister:read(name) end

---@class (exact) ShiftRegisterReadings
---The outputs as one number, with q0 as bit 0, or nil while they float.
---@field value? integer

---Waits until all these readings hold.
---@param wanted ShiftRegisterReadings
---@param options? ReadingOptions
---@return Match
function ShiftRegister:expect(wanted, options) end

---A 74HC595, or a chain of them. Its output `out` feeds a further chip.
---@type table<string|integer, ShiftRegister>
shift_register = {}

---@class Lcd: Part
local Lcd = {}

---The value of a reading or a control.
---@param name "text"
---@return any
function Lcd:read(name) end

---@class (exact) LcdReadings
---All that it shows, exactly as `text()` gives it.
---@field text? string

---Waits until all these readings hold.
---@param wanted LcdReadings
---@param options? ReadingOptions
---@return Match
function Lcd:expect(wanted, options) end

---A character LCD with an HD44780, on its parallel bus or behind an I2C backpack.
---@type table<string|integer, Lcd>
lcd = {}

---@class Keypad: Part
local Keypad = {}

---Sets controls. It takes no time.
---@param values table<string|integer, number|boolean>
function Keypad:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Keypad:set_control(name, value) end

---The value of a reading or a control.
---@param name string|integer
---@return any
function Keypad:read(name) end

---A matrix keypad. Each key is a control, named by its label.
---@type table<string|integer, Keypad>
keypad = {}

---@class Servo: Part
local Servo = {}

---The value of a reading or a control.
---@param name "angle"
---@return any
function Servo:read(name) end

---@class (exact) ServoReadings
---Where the pulses send the horn, or nil before the first.
---@field angle? number

---Waits until all these readings hold.
---@param wanted ServoReadings
---@param options? ReadingOptions
---@return Match
function Servo:expect(wanted, options) end

---A hobby servo. Its usual pulses are those of Arduino's Servo library, so that `write(n)` gives n
---degrees.
---@type table<string|integer, Servo>
servo = {}

---@class Neopixel: Part
local Neopixel = {}

---WS2812 colour LEDs: one, a strip, a ring or a matrix. A high of over 0.55 µs is a 1, and a low
---of 50 µs ends the frame.
---@type table<string|integer, Neopixel>
neopixel = {}

---@class Oled: Part
local Oled = {}

---An OLED module with an SSD1306, 128 pixels wide.
---@type table<string|integer, Oled>
oled = {}

---@class Ultrasonic: Part
local Ultrasonic = {}

---@class (exact) UltrasonicControls
---How far away the obstacle is. From beyond 400 cm no echo comes back.
---@field distance? number

---Sets controls. It takes no time.
---@param values UltrasonicControls|number
function Ultrasonic:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Ultrasonic:set_control(name, value) end

---The value of a reading or a control.
---@param name "distance"
---@return any
function Ultrasonic:read(name) end

---An HC-SR04 range finder. The echo rises 200 µs after the trigger falls, and lasts 58 µs for
---each centimetre, or 38 ms when none comes back. A trigger well under 10 µs is ignored, with a
---warning.
---@type table<string|integer, Ultrasonic>
ultrasonic = {}

---@class Dht: Part
local Dht = {}

---@class (exact) DhtControls
---Of the air. A DHT11 measures only 0 to 50 °C.
---@field temperature? number
---Of the air.
---@field humidity? number

---Sets controls. It takes no time.
---@param values DhtControls
function Dht:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Dht:set_control(name, value) end

---The value of a reading or a control.
---@param name "temperature"|"humidity"
---@return any
function Dht:read(name) end

---A DHT22 or a DHT11, on a module with its pull-up. It answers with the present values, where a
---real one gives those of its previous reading. A start pulse under 0.8 ms (18 ms for a DHT11) is
---ignored. That, and reading too often, give a warning.
---@type table<string|integer, Dht>
dht = {}

---@class Pin: Part
local Pin = {}

---@class (exact) PinControls
---Drives the pin high or low.
---@field high? boolean

---Sets controls. It takes no time.
---@param values PinControls
function Pin:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Pin:set_control(name, value) end

---The value of a reading or a control.
---@param name "level"|"high"
---@return any
function Pin:read(name) end

---@class (exact) PinReadings
---The level of the pin.
---@field level? "low"|"high"|"floating"

---Waits until all these readings hold.
---@param wanted PinReadings
---@param options? ReadingOptions
---@return Match
function Pin:expect(wanted, options) end

---A lead on one pin, to drive it or to watch it. It may share its pin with any part, and it sees
---every edge, as a logic analyser does.
---@type table<string|integer, Pin>
pin = {}

---@class Relay: Display
local Relay = {}

---@class (exact) RelayControls
---The contact stays where it is, as a welded one does.
---@field stuck? boolean

---Sets controls. It takes no time.
---@param values RelayControls
function Relay:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Relay:set_control(name, value) end

---The value of a reading or a control.
---@param name "on"|"moves"|"stuck"
---@return any
function Relay:read(name) end

---@class (exact) RelayReadings
---Whether the contact has moved over.
---@field on? boolean
---How often the contact has moved, either way.
---@field moves? integer

---Waits until all these readings hold.
---@param wanted RelayReadings
---@param options? ReadingOptions
---@return Match
function Relay:expect(wanted, options) end

---A relay module with one change-over contact. A pulse that is shorter than the contact takes to
---move does nothing, and ten of those in a row give a warning.
---@type table<string|integer, Relay>
relay = {}

---@class Ds18b20: Display
local Ds18b20 = {}

---@class (exact) Ds18b20Controls
---What a conversion finds as it ends.
---@field temperature? number

---Sets controls. It takes no time.
---@param values Ds18b20Controls|number
function Ds18b20:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Ds18b20:set_control(name, value) end

---The value of a reading or a control.
---@param name "resolution"|"temperature"
---@return any
function Ds18b20:read(name) end

---@class (exact) Ds18b20Readings
---The bits of a conversion.
---@field resolution? integer

---Waits until all these readings hold.
---@param wanted Ds18b20Readings
---@param options? ReadingOptions
---@return Match
function Ds18b20:expect(wanted, options) end

---A DS18B20 thermometer on a module with its pull-up. Several may share one pin. It gives 85 °C
---until its first conversion has ended, which takes up to 735 ms. Parasite power is not modelled.
---@type table<string|integer, Ds18b20>
ds18b20 = {}

---@class Ds1307: Display
local Ds1307 = {}

---@class (exact) Ds1307Controls
---Of the date.
---@field year? integer
---Of the date.
---@field month? integer
---Of the month.
---@field day? integer
---Of the day, in the 12-hour mode too.
---@field hour? integer
---Of the hour.
---@field minute? integer
---Setting it starts a new second.
---@field second? integer

---Sets controls. It takes no time.
---@param values Ds1307Controls
function Ds1307:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Ds1307:set_control(name, value) end

---The value of a reading or a control.
---@param name "time"|"running"|"year"|"month"|"day"|"hour"|"minute"|"second"
---@return any
function Ds1307:read(name) end

---@class (exact) Ds1307Readings
---As in "2025-06-30 23:59:58".
---@field time? string
---False while the clock is halted.
---@field running? boolean

---Waits until all these readings hold.
---@param wanted Ds1307Readings
---@param options? ReadingOptions
---@return Match
function Ds1307:expect(wanted, options) end

---A DS1307 real-time clock with 56 bytes of memory. Its battery keeps both through a power cycle.
---Writing a time that is not in BCD gives a warning.
---@type table<string|integer, Ds1307>
ds1307 = {}

---@class Photoresistor: Part
local Photoresistor = {}

---@class (exact) PhotoresistorControls
---The light that falls on it.
---@field lux? number

---Sets controls. It takes no time.
---@param values PhotoresistorControls|number
function Photoresistor:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Photoresistor:set_control(name, value) end

---The value of a reading or a control.
---@param name "lux"
---@return any
function Photoresistor:read(name) end

---A light sensor module: a photoresistor to ground, below a resistor of 10 kΩ. The voltage falls
---as the light grows.
---@type table<string|integer, Photoresistor>
photoresistor = {}

---@class Thermistor: Part
local Thermistor = {}

---@class (exact) ThermistorControls
---Of the thermistor.
---@field temperature? number

---Sets controls. It takes no time.
---@param values ThermistorControls|number
function Thermistor:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Thermistor:set_control(name, value) end

---The value of a reading or a control.
---@param name "temperature"
---@return any
function Thermistor:read(name) end

---A temperature sensor module: an NTC thermistor to ground, of 10 kΩ at 25 °C, below a resistor
---of 10 kΩ. The voltage falls as it gets warmer.
---@type table<string|integer, Thermistor>
thermistor = {}

---@class Pir: Part
local Pir = {}

---@class (exact) PirControls
---Whether something is moving in front of it.
---@field motion? boolean

---Sets controls. It takes no time.
---@param values PirControls|boolean
function Pir:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Pir:set_control(name, value) end

---The value of a reading or a control.
---@param name "motion"
---@return any
function Pir:read(name) end

---A passive infrared motion sensor, such as the HC-SR501. It works from power-on, where a real one
---needs a minute to settle.
---@type table<string|integer, Pir>
pir = {}

---@class Oscillator: Part
local Oscillator = {}

---@class (exact) OscillatorControls
---At 0 the level stays as it is.
---@field frequency? number

---Sets controls. It takes no time.
---@param values OscillatorControls|number
function Oscillator:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Oscillator:set_control(name, value) end

---The value of a reading or a control.
---@param name "frequency"
---@return any
function Oscillator:read(name) end

---A square wave that starts low, such as a tachometer or a flow meter gives. It has at most one
---edge in each cycle of the chip's clock.
---@type table<string|integer, Oscillator>
oscillator = {}

---@class GasSensor: Part
local GasSensor = {}

---@class (exact) GasSensorControls
---The gas in the air.
---@field ppm? number

---Sets controls. It takes no time.
---@param values GasSensorControls|number
function GasSensor:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function GasSensor:set_control(name, value) end

---The value of a reading or a control.
---@param name "ppm"
---@return any
function GasSensor:read(name) end

---An MQ-2 module that has warmed up: its sensor is above a resistor of 10 kΩ, so the voltage rises
---with the gas. Real sensors differ widely, so give yours its own `ohms`.
---@type table<string|integer, GasSensor>
gas_sensor = {}

---@class Lm35: Part
local Lm35 = {}

---@class (exact) Lm35Controls
---Of the sensor.
---@field temperature? number

---Sets controls. It takes no time.
---@param values Lm35Controls|number
function Lm35:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Lm35:set_control(name, value) end

---The value of a reading or a control.
---@param name "temperature"
---@return any
function Lm35:read(name) end

---A temperature sensor that gives 10 mV for each degree. With only one supply, it gives 0 V below 0
---°C.
---@type table<string|integer, Lm35>
lm35 = {}

---@class Bmp180: Part
local Bmp180 = {}

---@class (exact) Bmp180Controls
---Of the air.
---@field temperature? number
---Of the air.
---@field pressure? number

---Sets controls. It takes no time.
---@param values Bmp180Controls
function Bmp180:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Bmp180:set_control(name, value) end

---The value of a reading or a control.
---@param name "temperature"|"pressure"
---@return any
function Bmp180:read(name) end

---A barometer and thermometer, as a BMP085 is too. A conversion takes the longest time that the
---datasheet allows, and the old result stays until then.
---@type table<string|integer, Bmp180>
bmp180 = {}

---@class Mfrc522: Part
local Mfrc522 = {}

---@class (exact) Mfrc522Controls
---Which card is in the hand.
---@field card? integer
---Whether it is held to the reader.
---@field tagPresent? boolean

---Sets controls. It takes no time.
---@param values Mfrc522Controls
function Mfrc522:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Mfrc522:set_control(name, value) end

---The value of a reading or a control.
---@param name "card"|"tagPresent"
---@return any
function Mfrc522:read(name) end

---An MFRC522 RFID reader on SPI, with six cards. Cards 0 to 3 are MIFARE Classic 1K, with the UIDs
---01:02:03:04, 11:22:33:44, 55:66:77:88 and AA:BB:CC:DD. Card 4 is an Ultralight,
---04:11:22:33:44:55:66, and card 5 a Mini, C0:FF:EE:99. They have the factory's keys, and keep what
---is written to them. Value blocks, access bits, lock bits and the reader's self test are not
---modelled, and using them gives a warning.
---@type table<string|integer, Mfrc522>
mfrc522 = {}

---@class Nokia5110: Part
local Nokia5110 = {}

---An LCD of 84 by 48 pixels, with a PCD8544 on SPI. It has the checks of an `oled`, and a pixel
---that is on counts as lit.
---@type table<string|integer, Nokia5110>
nokia5110 = {}

---@class Tv: Part
local Tv = {}

---A black and white PAL television, as the TVout library drives it. Each field is a picture of 384
---by 288 pixels, with the checks of an `oled`. The picture starts 22 lines after the field does,
---and 10.4 µs after each line does. It goes dark when no field has started for 50 ms.
---@type table<string|integer, Tv>
tv = {}

---@class Hx711: Part
local Hx711 = {}

---@class (exact) Hx711Controls
---The weight on the cell, in any unit.
---@field load? number

---Sets controls. It takes no time.
---@param values Hx711Controls|number
function Hx711:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Hx711:set_control(name, value) end

---The value of a reading or a control.
---@param name "load"
---@return any
function Hx711:read(name) end

---An HX711 with a load cell on channel A. Its first result is ready after four conversions. A
---result has no noise, and gives the load at the moment of reading.
---@type table<string|integer, Hx711>
hx711 = {}

---@class Mpu6050: Part
local Mpu6050 = {}

---@class (exact) Mpu6050Controls
---Along that axis, with gravity.
---@field accelX? number
---Along that axis, with gravity.
---@field accelY? number
---Along that axis, with gravity.
---@field accelZ? number
---Of the chip.
---@field temperature? number
---About that axis.
---@field rotationX? number
---About that axis.
---@field rotationY? number
---About that axis.
---@field rotationZ? number

---Sets controls. It takes no time.
---@param values Mpu6050Controls
function Mpu6050:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Mpu6050:set_control(name, value) end

---The value of a reading or a control.
---@param name "accelX"|"accelY"|"accelZ"|"temperature"|"rotationX"|"rotationY"|"rotationZ"
---@return any
function Mpu6050:read(name) end

---An accelerometer, a gyroscope and a thermometer. It starts asleep, as the chip does. It has no
---noise and no filter. Its offsets, interrupts, FIFO and motion processor are not modelled, and
---using them gives a warning.
---@type table<string|integer, Mpu6050>
mpu6050 = {}

---@class Tm1637: Part
local Tm1637 = {}

---The value of a reading or a control.
---@param name "text"
---@return any
function Tm1637:read(name) end

---@class (exact) Tm1637Readings
---All that it shows, exactly as `text()` gives it.
---@field text? string

---Waits until all these readings hold.
---@param wanted Tm1637Readings
---@param options? ReadingOptions
---@return Match
function Tm1637:expect(wanted, options) end

---A module of 7-segment digits with a TM1637, and with pull-ups on its two lines. It is dark until
---the firmware turns it on. A clock pulse under 400 ns gives a warning.
---@type table<string|integer, Tm1637>
tm1637 = {}

---@class Max7219: Part
local Max7219 = {}

---A row of 8 by 8 LED matrices, each with a MAX7219. A chip starts shut down, and scans only one
---row until the firmware sets its scan limit.
---@type table<string|integer, Max7219>
max7219 = {}

---@class Max7219Digits: Part
local Max7219Digits = {}

---The value of a reading or a control.
---@param name "text"
---@return any
function Max7219Digits:read(name) end

---@class (exact) Max7219DigitsReadings
---All that it shows, exactly as `text()` gives it.
---@field text? string

---Waits until all these readings hold.
---@param wanted Max7219DigitsReadings
---@param options? ReadingOptions
---@return Match
function Max7219Digits:expect(wanted, options) end

---A row of modules of 7-segment digits, each with a MAX7219, whose digit 0 is on the right. A chip
---starts shut down, and scans only one digit until the firmware sets its scan limit.
---@type table<string|integer, Max7219Digits>
max7219_digits = {}

---@class Ili9341: Part
local Ili9341 = {}

---A colour LCD of 240 by 320 pixels, with an ILI9341 on SPI. It is dark until the firmware wakes it
---and turns it on. A command within 5 ms of a software reset or of waking gives a warning.
---@type table<string|integer, Ili9341>
ili9341 = {}

---@class Ft6206: Part
local Ft6206 = {}

---@class (exact) Ft6206Controls
---Where the finger is.
---@field x? integer
---Where the finger is.
---@field y? integer
---Whether the finger is on the panel.
---@field touched? boolean

---Sets controls. It takes no time.
---@param values Ft6206Controls
function Ft6206:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Ft6206:set_control(name, value) end

---The value of a reading or a control.
---@param name "x"|"y"|"touched"
---@return any
function Ft6206:read(name) end

---A capacitive touch panel with an FT6206. Its points are those that the firmware reads, which on
---Adafruit's module count from the display's bottom right corner.
---@type table<string|integer, Ft6206>
ft6206 = {}

---@class Stepper: Display
local Stepper = {}

---The value of a reading or a control.
---@param name "steps"|"angle"|"holding"
---@return any
function Stepper:read(name) end

---@class (exact) StepperReadings
---Full steps from where it started, clockwise.
---@field steps? number
---The same in degrees. Two turns are 720.
---@field angle? number
---Whether a current flows in its coils.
---@field holding? boolean

---Waits until all these readings hold.
---@param wanted StepperReadings
---@param options? ReadingOptions
---@return Match
function Stepper:expect(wanted, options) end

---A stepper motor. If it is stepped too fast it loses steps, and with its pins in the wrong order
---it only shakes. Both give a warning.
---@type table<string|integer, Stepper>
stepper = {}

---@class DcMotor: Display
local DcMotor = {}

---The value of a reading or a control.
---@param name "drive"|"rpm"|"direction"
---@return any
function DcMotor:read(name) end

---@class (exact) DcMotorReadings
---The mean voltage across it, as a share of the supply.
---@field drive? number
---Its speed. Backward is negative.
---@field rpm? number
---Which way the shaft is turning.
---@field direction? "stopped"|"forward"|"backward"

---Waits until all these readings hold.
---@param wanted DcMotorReadings
---@param options? ReadingOptions
---@return Match
function DcMotor:expect(wanted, options) end

---A DC motor with no load. Its readings follow the pins within 40 ms, and PWM from 40 Hz up counts
---as its duty. It coasts five times as long as it takes to brake.
---@type table<string|integer, DcMotor>
dc_motor = {}

---@class IrReceiver: Part
local IrReceiver = {}

---Sets controls. It takes no time.
---@param values table<string|integer, number|boolean>
function IrReceiver:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function IrReceiver:set_control(name, value) end

---The value of a reading or a control.
---@param name string|integer
---@return any
function IrReceiver:read(name) end

---An infrared receiver, with the remote control of a starter kit, which sends NEC frames. Each key
---is a control: power, menu, test, plus, minus, back, previous, play, next, c, and 0 to 9.
---@type table<string|integer, IrReceiver>
ir_receiver = {}

---@class RotaryEncoder: Part
local RotaryEncoder = {}

---@class (exact) RotaryEncoderControls
---The detent to turn to, clockwise from the start. The knob gets there while the scenario goes on.
---@field position? integer

---Sets controls. It takes no time.
---@param values RotaryEncoderControls|integer
function RotaryEncoder:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function RotaryEncoder:set_control(name, value) end

---The value of a reading or a control.
---@param name "position"
---@return any
function RotaryEncoder:read(name) end

---A KY-040 rotary encoder, with pull-ups on `clk` and `dt`. Both are high at a detent, and each
---makes one low pulse on the way to the next.
---@type table<string|integer, RotaryEncoder>
rotary_encoder = {}

---@class SdCard: Display
local SdCard = {}

---@class (exact) SdCardControls
---Whether the card is in its socket.
---@field inserted? boolean

---Sets controls. It takes no time.
---@param values SdCardControls
function SdCard:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function SdCard:set_control(name, value) end

---The value of a reading or a control.
---@param name "writes"|"inserted"
---@return any
function SdCard:read(name) end

---@class (exact) SdCardReadings
---How many blocks it has written.
---@field writes? integer

---Waits until all these readings hold.
---@param wanted SdCardReadings
---@param options? ReadingOptions
---@return Match
function SdCard:expect(wanted, options) end

---An SD card on SPI. It starts each scenario with its image or its folder's files, or else empty
---and formatted as FAT16. Writes last through a power cycle, and never change your own files.
---@type table<string|integer, SdCard>
sd_card = {}

---@class I2cEeprom: Display
local I2cEeprom = {}

---The value of a reading or a control.
---@param name "writes"|"busy"
---@return any
function I2cEeprom:read(name) end

---@class (exact) I2cEepromReadings
---How many writes, of a byte or a page, it has finished.
---@field writes? integer
---Whether a write is under way.
---@field busy? boolean

---Waits until all these readings hold.
---@param wanted I2cEepromReadings
---@param options? ReadingOptions
---@return Match
function I2cEeprom:expect(wanted, options) end

---An EEPROM of the 24C family. It starts as all 0xff, and keeps its bytes through a power cycle. A
---write that runs past the end of its page wraps round, with a warning.
---@type table<string|integer, I2cEeprom>
i2c_eeprom = {}

---@class Uart: Part
local Uart = {}

---One more serial line, on another UART or on the pins of `SoftwareSerial`. Scenarios send and
---check text on it as they do on `serial`.
---@type table<string|integer, Uart>
uart = {}

---@class I2c: Part
local I2c = {}

---The scenario as a master on the I2C bus, for firmware that is a slave. It brings the pull-up
---resistors.
---@type table<string|integer, I2c>
i2c = {}

---@class Sh1107: Part
local Sh1107 = {}

---An OLED module of 128 by 128 pixels, with an SH1107 on I2C. It has the checks of an `oled`.
---@type table<string|integer, Sh1107>
sh1107 = {}

---@class St7789: Part
local St7789 = {}

---A colour LCD, 240 pixels wide, with an ST7789 on SPI. It has the checks of an `ili9341`. As on
---the usual modules, the colours are right only while the firmware has turned inversion on, and
---nothing can be read from it.
---@type table<string|integer, St7789>
st7789 = {}

---@class Epaper: Part
local Epaper = {}

---A 2.9 inch e-paper module of 128 by 296 pixels, with an SSD1680 on SPI. It has the checks of an
---`oled`, and ink counts as lit. The picture changes when a refresh ends, and outlasts the power.
---What is sent while it is busy is ignored, with a warning.
---@type table<string|integer, Epaper>
epaper = {}

---@class Microphone: Part
local Microphone = {}

---@class (exact) MicrophoneControls
---How far the sound moves the output each way.
---@field amplitude? number
---Of the sound.
---@field frequency? number

---Sets controls. It takes no time.
---@param values MicrophoneControls
function Microphone:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function Microphone:set_control(name, value) end

---The value of a reading or a control.
---@param name "amplitude"|"frequency"
---@return any
function Microphone:read(name) end

---A microphone module or a sound sensor, such as the KY-038. Its output rests at half the supply,
---and a sound is a sine wave around that, in 32 steps. A loud one is clipped.
---@type table<string|integer, Microphone>
microphone = {}

---@class PulseSensor: Part
local PulseSensor = {}

---@class (exact) PulseSensorControls
---Heartbeats in a minute. At 0, no finger is on it.
---@field bpm? number

---Sets controls. It takes no time.
---@param values PulseSensorControls|number
function PulseSensor:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function PulseSensor:set_control(name, value) end

---The value of a reading or a control.
---@param name "bpm"
---@return any
function PulseSensor:read(name) end

---An optical heartbeat sensor with an amplifier. Its output rests at half the supply, and has one
---peak for each beat. The wave is clean, where a real one drifts and has noise.
---@type table<string|integer, PulseSensor>
pulse_sensor = {}

---@class RotaryDial: Display
local RotaryDial = {}

---@class (exact) RotaryDialControls
---Setting it dials that digit, after any that came before.
---@field digit? integer

---Sets controls. It takes no time.
---@param values RotaryDialControls|integer
function RotaryDial:set(values) end

---Sets one control. A flag is 0 or 1.
---@param name string|integer
---@param value number
function RotaryDial:set_control(name, value) end

---The value of a reading or a control.
---@param name "dialling"|"digit"
---@return any
function RotaryDial:read(name) end

---@class (exact) RotaryDialReadings
---Whether a digit is still on its way.
---@field dialling? boolean

---Waits until all these readings hold.
---@param wanted RotaryDialReadings
---@param options? ReadingOptions
---@return Match
function RotaryDial:expect(wanted, options) end

---The dial of an old telephone, with two contacts to ground that need pull-ups. It gives ten pulses
---a second, and ten pulses for a 0. A digit takes 0.6 s besides its pulses.
---@type table<string|integer, RotaryDial>
rotary_dial = {}

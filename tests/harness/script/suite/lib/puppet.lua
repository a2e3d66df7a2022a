-- Writes programs for tests/firmware/puppet, and declares scenarios with the way they must end.
local puppet = {}

local PINB, DDRB, PORTB, PINC, PIND, DDRD, PORTD = 0x23, 0x24, 0x25, 0x26, 0x29, 0x2a, 0x2b
local EIMSK, EICRA, ADCH, ADCSRA, ADMUX = 0x3d, 0x69, 0x79, 0x7a, 0x7c
local TCCR1A, TCCR1B, TCNT1, OCR1A, TCCR2A, TCCR2B, OCR2A = 0x80, 0x81, 0x84, 0x88, 0xb0, 0xb1, 0xb3
local UCSR0A, UCSR0B, UBRR0L, UDR0 = 0xc0, 0xc1, 0xc4, 0xc6

local led_bits = { red = 0x01, green = 0x04, blue = 0x08, idle = 0x20 }
local button_bits = { one = { PIND, 0x04 }, ["2"] = { PIND, 0x08 }, quick = { PIND, 0x10 }, far = { PINC, 0x02 } }

local function bits(register, mask, value)
  return string.pack("c1BBB", "b", register, mask, value & mask)
end

local function poke(register, value)
  return bits(register, 0xff, value)
end

local function await(register, mask, value, interval)
  return string.pack("<c1BBBI2", "a", register, mask, value, interval or 0)
end

function puppet.pause(milliseconds)
  if milliseconds % 1 == 0 then
    return string.pack("<c1I2", "w", milliseconds)
  end
  return string.pack("<c1I2", "u", math.floor(milliseconds * 1000))
end

function puppet.say(text)
  return string.pack("c1s1", "p", text)
end

function puppet.on(name)
  return bits(PORTB, led_bits[name], 0xff)
end

function puppet.off(name)
  return bits(PORTB, led_bits[name], 0)
end

function puppet.flash(name, milliseconds, gap)
  return puppet.on(name) .. puppet.pause(milliseconds) .. puppet.off(name) .. puppet.pause(gap or 0)
end

-- The blue LED at 490 Hz.
function puppet.dim(level)
  return poke(OCR2A, level) .. poke(TCCR2A, level > 0 and 0x81 or 0) .. poke(TCCR2B, 4)
end

function puppet.sound(hz)
  local top = math.floor(1e6 / hz + 0.5) - 1
  local restart = poke(TCNT1 + 1, 0) .. poke(TCNT1, 0)
  local pitch = poke(OCR1A + 1, top >> 8) .. poke(OCR1A, top & 0xff)
  return poke(TCCR1B, 0x08) .. restart .. pitch .. poke(TCCR1A, 0x40) .. poke(TCCR1B, 0x0a)
end

puppet.hush = poke(TCCR1A, 0) .. poke(TCCR1B, 0)

function puppet.tone(hz, milliseconds, gap)
  return puppet.sound(hz) .. puppet.pause(milliseconds) .. puppet.hush .. puppet.pause(gap or 0)
end

function puppet.piezo(levels)
  return bits(PORTD, 0xc0, levels << 6)
end

-- Zero times is for ever. Loops do not nest.
function puppet.loop(times, body)
  local code = table.concat(body)
  return code .. string.pack("<c1I2I2", "r", times, #code + 5)
end

function puppet.await_down(name, interval)
  return await(button_bits[name][1], button_bits[name][2], 0, interval)
end

function puppet.await_up(name, interval)
  return await(button_bits[name][1], button_bits[name][2], button_bits[name][2], interval)
end

function puppet.interrupt_on(edge)
  return poke(EICRA, ({ falling = 2, rising = 3 })[edge]) .. poke(EIMSK, 1)
end

-- Sends the top eight bits of one conversion.
function puppet.report_volts(channel)
  return poke(ADMUX, 0x60 | channel) .. poke(ADCSRA, 0xc7) .. await(ADCSRA, 0x40, 0) .. "s" .. string.char(ADCH)
end

function puppet.save(address, value)
  return "e" .. string.char(address, value)
end

puppet.await_key = await(UCSR0A, 0x80, 0x80) .. await(UDR0, 0, 0)
puppet.echo = await(UCSR0A, 0x80, 0x80) .. "s" .. string.char(UDR0)
puppet.stop_listening = bits(UCSR0B, 0x10, 0)
puppet.listen = bits(UCSR0B, 0x10, 0x10)
puppet.slow_baud = poke(UBRR0L, 207)
puppet.read_other_port = await(PINB, 0, 0)
puppet.drive_button_high = bits(DDRD, 0x04, 0xff)
puppet.release_buzzer_pin = bits(DDRB, 0x02, 0)
puppet.restart = "z"
puppet.halt = "h"

-- At its end, the firmware idles with interrupts on.
function puppet.does(orders)
  eeprom.write(256, string.pack("<s2", table.concat(orders)))
end

local function declarer(status)
  -- (name, [texts of the message, with any options of the scenario,] body)
  return function(name, wanted, body)
    local options = { tags = { status } }
    for key, value in pairs(body and wanted or {}) do
      if math.type(key) then
        options.tags[key + 1] = value
      else
        options[key] = value
      end
    end
    scenario(name, options, body or wanted)
  end
end

puppet.passes, puppet.fails, puppet.errs = declarer "passed", declarer "failed", declarer "error"

return puppet

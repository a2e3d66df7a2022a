#include "firmware/memory/sprite.hpp"

#include "firmware/hal/flash.hpp"

namespace memory {
namespace {

const Ink palette['z' - 'a' + 1] PROGMEM = {
    172,  // a: amber
    94,   // b: brown
    230,  // c: cream
    22,   // d: dark green
    88,   // e: ember
    23,   // f: fir
    34,   // g: green
    245,  // h: half grey
    153,  // i: ice
    113,  // j: jade
    16,   // k: black
    218,  // l: light pink
    124,  // m: maroon
    24,   // n: navy
    208,  // o: orange
    205,  // p: pink
    166,  // q: quince
    196,  // r: red
    189,  // s: shaded snow
    137,  // t: tan
    58,   // u: umber
    99,   // v: violet
    231,  // w: white
    238,  // x: charcoal
    220,  // y: yellow
    39,   // z: azure
};

}  // namespace

Ink Sprite::ink_of(char letter) {
  return letter == '.' ? transparent : hal::from_flash(palette[letter - 'a']);
}

}  // namespace memory

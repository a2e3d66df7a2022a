#include "firmware/memory/landscapes.hpp"

#include "firmware/hal/flash.hpp"
#include "firmware/memory/settings.hpp"

namespace memory {
namespace {

const char crescent[] PROGMEM =
    "..ccc.."
    ".ccc..."
    "ccc...."
    "ccc...."
    "cccc..c"
    ".ccccc."
    "..ccc..";

const char sun[] PROGMEM =
    "..yyy.."
    ".yyyyy."
    "yyyyyyy"
    "yyyyyyy"
    "yyyyyyy"
    ".yyyyy."
    "..yyy..";

const char full_moon[] PROGMEM =
    "..ccc.."
    ".ccscc."
    "ccccccc"
    "csccccc"
    "ccccssc"
    ".cccsc."
    "..ccc..";

const char fir[] PROGMEM =
    "...w..."
    "...f..."
    "..fww.."
    "..fff.."
    ".wwfff."
    "..fff.."
    ".fffww."
    "fffffff"
    "...x...";

const char blossom_tree[] PROGMEM =
    "..lll.."
    ".llpll."
    "lpllwll"
    "llllllp"
    ".lwlpl."
    "..lbl.."
    "...b..."
    "...b..."
    "...b...";

const char sailboat[] PROGMEM =
    "......."
    "...r..."
    "...w..."
    "...ww.."
    "..www.."
    ".wwwww."
    "...b..."
    "mmmmmmm"
    ".mmmmm.";

const char bare_tree[] PROGMEM =
    "......."
    ".k...k."
    ".k.k.k."
    "..kk.kk"
    "k..kk.."
    ".kkk..."
    "...k..."
    "...k..."
    "..kkk..";

const char snowman[] PROGMEM =
    "....kkkkk...."
    "....kkkkk...."
    "....rrrrr...."
    "...kkkkkkk..."
    "....wwwww...."
    "...wwkwkws..."
    "...wwwwwws..."
    "...wwwooooo.."
    "b..wwwwwss..b"
    ".b..wwwss..b."
    "bb.rrrrrrr.bb"
    "..bwwwwwrsb.."
    "...wwwkwrs..."
    "...wwwwwms..."
    "...wwwkwws..."
    "...wwwwwss..."
    "..wwwwkwwws.."
    "..wwwwwwwws.."
    "..wwwwwwwss.."
    "..wwwwwwwss.."
    "...wwwwsss...";

const char tulips[] PROGMEM =
    "....r.r.r...."
    "....rrrrr...."
    "....rrrrm...."
    "....rrrmm...."
    ".....rmm....."
    "......d......"
    "y.y.y.d......"
    "yyyyy.d.v.v.v"
    "yyyya.d.vvvvv"
    ".yya..d.vvvvv"
    "..d...d..vvv."
    "..d...d...d.."
    "..d.d.d...d.."
    "..d.d.d.d.d.."
    "d.d.ddd.d.d.d"
    "d.d..dddd.d.d"
    ".dd..ddd..dd."
    "..d...d...d..";

const char palm[] PROGMEM =
    "...gg...gg..."
    ".ggggg.ggggg."
    "gg..ggggg..gg"
    "g..gggdggg..g"
    "..gg.dbd.gg.."
    ".gg..bbb..gg."
    ".g....t....g."
    ".g....b....g."
    "......t......"
    "......b......"
    ".....tt......"
    ".....bb......"
    ".....tt......"
    ".....bb......"
    "....ttt......"
    "....bbb......"
    "....ttt..rw.."
    "....bbb.rwwz."
    "....ttt.ywzz."
    "....bbb..yz..";

const char maple[] PROGMEM =
    "....qqoqq...."
    "..qqoooyoqq.."
    ".qooyooooqqm."
    ".qoooooqooqm."
    "qqoyooooooqqm"
    "qooooqooyoqmm"
    "qqooooooqqqmm"
    ".qqqooqqqqmm."
    ".mqqqqbqqmmm."
    "...mm.b.bm..."
    "....b.bb....."
    ".....bbb....."
    ".....bbb....."
    ".....bbb....."
    ".....bbb.g..."
    ".....bboooo.."
    ".....booqooq."
    "....bbooqooq."
    "..q.bb.oooo..";

// In the order of the decks.
// clang-format off
const Landscape landscapes[season_count] PROGMEM = {
    {{17, 18, 19, 25}, 68, 111, sprite_of(crescent, 7), sprite_of(fir, 7), sprite_of(snowman, 13),
     {{"·", 153}, {"+", 230}, {"✦", 227}}},
    {{75, 111, 117, 153}, 71, 113, sprite_of(sun, 7), sprite_of(blossom_tree, 7),
     sprite_of(tulips, 13), {{"·", 231}, {"•", 225}, {"✿", 225}}},
    {{33, 39, 81, 123}, 31, 223, sprite_of(sun, 7), sprite_of(sailboat, 7), sprite_of(palm, 13),
     {{"v", 231}, {"~", 231}, {"-", 231}}},
    {{54, 90, 132, 173}, 95, 58, sprite_of(full_moon, 7), sprite_of(bare_tree, 7),
     sprite_of(maple, 13), {{",", 214}, {"'", 208}, {"❧", 214}}},
};
// clang-format on

}  // namespace

Landscape landscape_of(uint8_t season) {
  return hal::from_flash(landscapes[season]);
}

}  // namespace memory

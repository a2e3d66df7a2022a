#include "firmware/memory/dialogs.hpp"

#include "firmware/hal/uart.hpp"
#include "firmware/memory/canvas.hpp"
#include "firmware/memory/sprite.hpp"

namespace memory {
namespace {

using hal::FlashText;
using hal::print;

constexpr Area panel = {2, 20, 19, 39};
constexpr uint8_t emblem_top = 8;

constexpr Ink paper = 234;
constexpr Ink button_paper = 238;
constexpr Ink bright = 231;
constexpr Ink muted = 248;
constexpr Ink gold = 220;
constexpr Ink red = 203;

const char title[] PROGMEM =
    "r...r.ooo.y...y..gg..zzz..p.p"
    "rr.rr.o...yy.yy.g..g.z..z.p.p"
    "r.r.r.oo..y.y.y.g..g.zzz..ppp"
    "r...r.o...y...y.g..g.z.z...p."
    "r...r.ooo.y...y..gg..z..z..p.";

const char trophy[] PROGMEM =
    "c....yyyyyyyyy....."
    "..yyyycyyyyyayyy..c"
    "..y..ycyyyyya..y..."
    "..y..ycyyyyya..y..."
    "...y.ycyyyyya.y...."
    "....yyyyyyyyay....."
    ".c....yyyyya......."
    ".......yyya.....c.."
    "........ya........."
    "........ya........."
    "......yyyyya......."
    ".....bbbbbbbb......";

const char broken_heart[] PROGMEM =
    "..rrrr.....rrrr.."
    ".rrrrrr...rrrrrm."
    "rrlrrrrr..rrrrrrm"
    "rlrrrrr..rrrrrrrm"
    "rrrrrr..rrrrrrrrm"
    "rrrrrrr..rrrrrrmm"
    ".rrrrrrr..rrrrmm."
    "..rrrrrrr..rrmm.."
    "...rrrrr..rrmm..."
    "....rrr..rrmm...."
    ".....rrr..mm....."
    ".......r.m.......";

Sprite emblem;
Ink border = gold;

Ink panel_pixel(uint8_t x, uint8_t y) {
  const uint8_t across = x - panel.column;
  const uint8_t down = y - 2 * panel.row;
  if (across == 0 || across == panel.width - 1 || down == 0 || down == 2 * panel.height - 1) {
    return border;
  }
  const Ink ink = emblem.at(across - (panel.width - emblem.width) / 2, y - emblem_top);
  return ink == transparent ? paper : ink;
}

void draw_panel(Sprite sprite, Ink border_ink) {
  emblem = sprite;
  border = border_ink;
  paint(panel, panel_pixel);
}

void print_line(uint8_t row, Ink ink, FlashText text) {
  set_pen(ink, paper);
  print_centred({row, panel.column + 1, 1, panel.width - 2}, text);
}

void set_choice_pen(bool is_chosen) {
  set_pen(is_chosen ? paper : bright, is_chosen ? gold : paper);
}

void draw_button(Area area, FlashText text, bool is_chosen) {
  set_pen(is_chosen ? paper : bright, is_chosen ? gold : button_paper);
  print_centred(area, text);
}

void draw_difficulty(uint8_t index, bool is_chosen) {
  const Difficulty difficulty = hal::from_flash(difficulties[index]);
  const FlashText name(difficulties[index].name);
  const Area area = difficulty_area(index);
  move_to({area.row, area.column});
  set_choice_pen(is_chosen);
  print(is_chosen ? TEXT(" ▸ ") : TEXT("   "));
  print(name);
  repeat(TEXT(" "), 12 - width_of(name));
  hal::print_number(difficulty.columns);
  print(TEXT("×"));
  hal::print_number(difficulty.rows);
  print(allowance_of(difficulty) < 10 ? TEXT("    ") : TEXT("   "));
  hal::print_number(allowance_of(difficulty));
  print(TEXT(" essais "));
}

void draw_tally(const Game& game) {
  move_to({14, 33});
  set_pen(bright, paper);
  print(TEXT("Paires   "));
  hal::print_number(game.pairs_found());
  hal::send('/');
  hal::print_number(game.pair_count());
  move_to({15, 33});
  print(TEXT("Erreurs  "));
  hal::print_number(game.misses());
}

}  // namespace

Area difficulty_area(uint8_t difficulty) {
  return {static_cast<uint8_t>(9 + difficulty), 24, 1, 31};
}

Area season_area(uint8_t season) {
  Area area = {15, 23, 1, 0};
  for (uint8_t index = 0; index <= season; ++index) {
    area.column += area.width;
    area.width = width_of(FlashText(decks[index].season)) + 2;
  }
  return area;
}

void draw_menu() {
  draw_panel(sprite_of(title, 29), gold);
  print_line(8, muted, TEXT("↑ Difficulté ↓"));
  print_line(14, muted, TEXT("← Saison →"));
  draw_button(play_button, TEXT("Jouer"), true);
  print_line(19, muted, TEXT("clic, ou flèches et espace"));
}

void draw_menu_choices(Options options) {
  for (uint8_t difficulty = 0; difficulty < difficulty_count; ++difficulty) {
    draw_difficulty(difficulty, difficulty == options.difficulty);
  }
  for (uint8_t season = 0; season < season_count; ++season) {
    set_choice_pen(season == options.season);
    print_centred(season_area(season), FlashText(decks[season].season));
  }
}

void draw_end_screen(const Game& game) {
  if (game.is_won()) {
    draw_panel(sprite_of(trophy, 19), gold);
    print_line(11, gold, TEXT("Gagné !"));
    print_line(12, muted, TEXT("Toutes les paires sont trouvées."));
  } else {
    draw_panel(sprite_of(broken_heart, 17), red);
    print_line(11, red, TEXT("Perdu !"));
    print_line(12, muted, TEXT("Il ne restait plus d'essai."));
  }
  draw_tally(game);
}

void draw_end_buttons(bool menu_is_chosen) {
  draw_button(replay_button, TEXT("Rejouer"), !menu_is_chosen);
  draw_button(menu_button, TEXT("Menu"), menu_is_chosen);
}

}  // namespace memory

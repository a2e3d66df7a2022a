#include "firmware/memory/status.hpp"

#include "firmware/hal/uart.hpp"
#include "firmware/memory/canvas.hpp"

namespace memory {
namespace {

using hal::FlashText;
using hal::print;

constexpr uint8_t top_row = 0;
constexpr uint8_t bottom_row = screen_rows - 1;
constexpr Area caption = {top_row, 29, 1, 22};
constexpr uint8_t keys_column = 54;
constexpr uint8_t cells_per_attempt = 2;

constexpr Ink paper = 234;
constexpr Ink bright = 231;
constexpr Ink muted = 248;
constexpr Ink gold = 220;
constexpr Ink spent = 240;

void clear_line(uint8_t row) {
  move_to({row, 0});
  set_pen(muted, paper);
  repeat(TEXT(" "), screen_columns);
}

void print_key(char key, FlashText meaning) {
  set_pen(gold, paper);
  hal::send(key);
  set_pen(muted, paper);
  print(meaning);
}

void print_fraction(uint8_t part, uint8_t whole) {
  set_pen(bright, paper);
  hal::print_number(part);
  hal::send('/');
  hal::print_number(whole);
  hal::send(' ');
}

uint8_t bar_column(const Game& game) {
  return (screen_columns - game.allowance() * cells_per_attempt) / 2;
}

Ink bar_ink(const Game& game) {
  constexpr Ink green = 41;
  constexpr Ink red = 196;
  if (game.attempts_left() * 2 > game.allowance()) {
    return green;
  }
  return game.attempts_left() * 4 > game.allowance() ? gold : red;
}

}  // namespace

void draw_bare_status_lines() {
  clear_line(top_row);
  clear_line(bottom_row);
  move_to({top_row, 1});
  set_pen(gold, paper);
  print(TEXT("MEMORY"));
}

void draw_status_lines(const Game& game, uint8_t difficulty) {
  draw_bare_status_lines();
  set_pen(muted, paper);
  print(TEXT("  "));
  print(FlashText(difficulties[difficulty].name));
  move_to({top_row, keys_column});
  print_key('N', TEXT(" nouvelle partie  "));
  print_key('M', TEXT(" menu"));

  const FlashText label = TEXT("Essais ");
  move_to({bottom_row, static_cast<uint8_t>(bar_column(game) - width_of(label))});
  print(label);
  move_to({bottom_row, 66});
  print(TEXT("clic, espace"));
  draw_pairs(game);
  draw_attempts(game);
}

void draw_caption(Card card, uint8_t season) {
  const FlashText shape(decks[season].shape_names[card.shape]);
  const FlashText colour(card_colours[card.colour].name);
  const uint8_t spare = caption.width - width_of(shape) - width_of(colour) - 2;
  move_to({caption.row, caption.column});
  set_pen(bright, paper);
  repeat(TEXT(" "), spare / 2);
  print(shape);
  print(TEXT(", "));
  print(colour);
  repeat(TEXT(" "), spare - spare / 2);
}

void clear_caption() {
  set_pen(bright, paper);
  print_centred(caption, TEXT(""));
}

void draw_pairs(const Game& game) {
  move_to({bottom_row, 1});
  set_pen(muted, paper);
  print(TEXT("Paires "));
  print_fraction(game.pairs_found(), game.pair_count());
}

void draw_attempts(const Game& game) {
  move_to({bottom_row, bar_column(game)});
  set_pen(bar_ink(game), paper);
  repeat(TEXT("█"), game.attempts_left() * cells_per_attempt);
  set_pen(spent, paper);
  repeat(TEXT("░"), (game.allowance() - game.attempts_left()) * cells_per_attempt);
  hal::send(' ');
  print_fraction(game.attempts_left(), game.allowance());
}

}  // namespace memory

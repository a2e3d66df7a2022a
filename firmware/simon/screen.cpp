#include "firmware/simon/screen.hpp"

#include "firmware/hal/terminal.hpp"
#include "firmware/hal/uart.hpp"

namespace simon {
namespace {

using hal::print;
using hal::print_number;

constexpr uint8_t plain = 0;
constexpr uint8_t bold = 1;
constexpr uint8_t ansi_colours[colour_count] = {32, 31, 34, 33};
// As many as fit in 80 columns after "Simon : ".
constexpr uint8_t letters_per_line = 36;

void print_letter(Colour colour) {
  hal::set_style(ansi_colours[static_cast<uint8_t>(colour)]);
  hal::send(letter_of(colour));
  hal::set_style(plain);
}

void print_listed_letter(Colour colour, uint8_t index) {
  if (index > 0) {
    print(index % letters_per_line == 0 ? TEXT("\n        ") : TEXT(" "));
  }
  print_letter(colour);
}

void start_page(const Game& game) {
  hal::clear_screen();
  hal::set_style(bold);
  print(TEXT("SIMON"));
  hal::set_style(plain);
  print(TEXT("   Manche "));
  print_number(game.length());
  print(TEXT("\n\n"));
}

void print_series(const Game& game) {
  print(TEXT("Simon : "));
  for (uint8_t index = 0; index < game.length(); ++index) {
    print_listed_letter(game.series(index), index);
  }
}

void print_score(const Game& game) {
  print(TEXT("\n\nScore : "));
  print_number(game.score());
  print(TEXT("\n"));
}

}  // namespace

void show_round_heading(const Game& game) {
  start_page(game);
  print(TEXT("Mémorisez la série :\n\n        "));
}

void show_series_colour(const Game& game, uint8_t index) {
  print_listed_letter(game.series(index), index);
}

void show_answer_heading(const Game& game) {
  start_page(game);
  print(TEXT("Tapez l'initiale (vert, rouge, bleu, jaune), ou * une fois par manche.\n\n"));
  hal::finish_sending();
}

void show_prompt(const Game& game) {
  print(TEXT("Couleur "));
  print_number(game.entry_count() + 1);
  print(TEXT(" ? "));
}

void show_entry(Colour colour, bool by_joker) {
  print_letter(colour);
  print(by_joker ? TEXT(" (joker)\n") : TEXT("\n"));
}

void show_invalid_key() {
  print(TEXT("\nTouche invalide : tapez l'initiale d'une couleur.\n"));
}

void show_joker_refusal() {
  print(TEXT("\nJoker déjà utilisé : entrez une couleur valide.\n"));
}

void show_defeat(const Game& game) {
  start_page(game);
  print(TEXT("Erreur à la "));
  print_number(game.entry_count());
  print(game.entry_count() == 1 ? TEXT("ère") : TEXT("ème"));
  print(TEXT(" couleur\n\n"));
  print_series(game);
  print(TEXT("\nVous  : "));
  for (uint8_t index = 0; index < game.entry_count(); ++index) {
    print_listed_letter(game.entry(index), index);
  }
  print_score(game);
}

void show_victory(const Game& game) {
  start_page(game);
  print(TEXT("Bravo, vous avez gagné !\n\n"));
  print_series(game);
  print_score(game);
}

void show_replay_invitation() {
  print(TEXT("\nAppuyez sur une touche ou un bouton pour rejouer.\n"));
}

}  // namespace simon

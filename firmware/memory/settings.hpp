// The grids, shapes and colours of Memory. Colours are numbers in xterm's palette of 256.
#pragma once

#include <stdint.h>

#include "firmware/hal/flash.hpp"

namespace memory {

struct Difficulty {
  char name[10];
  uint8_t columns;
  uint8_t rows;
  // The allowance, in tenths of the misses that a player with perfect memory expects on this grid.
  uint8_t leniency;
};

// In place of a leniency: the allowance is twice the number of pairs.
constexpr uint8_t classic_rule = 0;

// The screen has room for 6 columns, 4 rows and 19 attempts.
constexpr uint8_t most_cards = 24;
constexpr uint8_t difficulty_count = 4;
constexpr uint8_t default_difficulty = 1;
const Difficulty difficulties[difficulty_count] PROGMEM = {
    {"Facile", 4, 3, 57},
    {"Classique", 4, 4, classic_rule},
    {"Difficile", 5, 4, 25},
    {"Expert", 6, 4, 17},
};

struct CardColour {
  char name[10];
  uint8_t ink;
};

constexpr uint8_t colour_count = 7;
const CardColour card_colours[colour_count] PROGMEM = {
    {"rouge", 160}, {"orange", 208}, {"vert", 28},  {"turquoise", 44},
    {"bleu", 20},   {"violet", 128}, {"rose", 212},
};

constexpr uint8_t shape_count = 6;
constexpr uint8_t shape_size = 7;

// The cards of one season.
struct Deck {
  char season[10];
  uint8_t back_paper;
  uint8_t back_ink;
  char shape_names[shape_count][11];
  // The shapes side by side, a space apart, and then the pattern on the back.
  char sheet[shape_size][(shape_count + 1) * (shape_size + 1)];
};

constexpr uint8_t season_count = 4;
constexpr uint8_t default_season = 0;
// clang-format off
const Deck decks[season_count] PROGMEM = {
    {"Hiver", 124, 167,
     {"étoile", "cœur", "sapin", "flocon", "tasse", "biscuit"},
     {"...#... .##.##. ...#... #..#..# .#.#... ..###.. .......",
      "...#... ####### ..###.. .#.#.#. ....... .#.###. ...#...",
      "####### ####### .#####. ..###.. ######. ####.## ..#.#..",
      ".#####. ####### ..###.. ###.### #####.# #.##### .#.#.#.",
      "..###.. .#####. .#####. ..###.. #####.# ###.#.# ..#.#..",
      ".##.##. ..###.. ####### .#.#.#. ######. .#####. ...#...",
      ".#...#. ...#... ...#... #..#..# .###... ..###.. ......."}},
    {"Printemps", 29, 78,
     {"tulipe", "papillon", "œuf", "parapluie", "trèfle", "lapin"},
     {".#.#.#. ##...## ...#... ..###.. ..###.. .#...#. .......",
      ".#####. ###.### ..###.. .#####. ..###.. .##.##. ..#.#..",
      ".#####. ####### .#####. ####### ##.#.## .##.##. .##.##.",
      "..###.. .#####. .#.#.#. #..#..# ####### .#####. ...#...",
      "#..#..# ..###.. ..#.#.. ...#... ##.#.## ##.#.## .##.##.",
      ".#.#.#. .##.##. .#####. .#.#... ...#... ####### ..#.#..",
      "..###.. .##.##. ..###.. .###... ..###.. .##.##. ......."}},
    {"Été", 166, 221,
     {"soleil", "voilier", "cornet", "poisson", "ancre", "crabe"},
     {"#..#..# ...#... ..###.. ....... ..###.. ##...## .......",
      "..###.. ...##.. .#####. ..##..# ..#.#.. #.....# .#...#.",
      ".#####. ..####. .#####. .####.# ..###.. #.#.#.# #.#.#.#",
      "####### .###### ....... #.##### ...#... .#####. ...#...",
      ".#####. ...#... .#####. #####.# #..#..# ####### .#...#.",
      "..###.. ####### ..###.. .###..# ##.#.## .#####. #.#.#.#",
      "#..#..# .#####. ...#... ....... .#####. #.#.#.# ...#..."}},
    {"Automne", 52, 130,
     {"feuille", "champignon", "pomme", "fantôme", "lune", "chat"},
     {"...#### ..###.. ....#.. ..###.. ..###.. #...#.. .......",
      "..##### .##.##. ...#... .#####. .###... #####.. .#.#.#.",
      ".###.## #.##### .##.##. ##.#.## ###.... #.#.#.# ..#.#..",
      ".##.### #####.# ####### ####### ###.... #####.# .#.#.#.",
      ".#.###. ..###.. ####### ####### ####..# .###..# ..#.#..",
      ".####.. ..###.. ####### ####### .#####. .#####. .#.#.#.",
      "#...... ..###.. .##.##. #.#.#.# ..###.. .####.. ......."}},
};
// clang-format on

}  // namespace memory

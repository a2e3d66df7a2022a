#include "firmware/memory/table.hpp"

namespace memory {
namespace {

// In pixels. A card is its shape with a margin; the cursor fills the gap around a card.
constexpr uint8_t card_size = shape_size + 2;
constexpr uint8_t pitch = card_size + 1;
constexpr uint8_t pitch_in_rows = pitch / 2;

constexpr Ink face_paper = 231;
constexpr Ink cursor_ink = 226;

const Game* shown_game = nullptr;
const Deck* deck = nullptr;
Picture backdrop = nullptr;
Area grid = {};
uint8_t cursor = 0;
Area cursor_card = {};

Area area_of(uint8_t index) {
  Area area = {grid.row, grid.column, pitch_in_rows, card_size};
  area.row += index / shown_game->columns() * pitch_in_rows;
  area.column += index % shown_game->columns() * pitch;
  return area;
}

bool is_inked(uint8_t shape, uint8_t x, uint8_t y) {
  return x < shape_size && y < shape_size &&
         hal::from_flash(deck->sheet[y][shape * (shape_size + 1) + x]) == '#';
}

Ink card_pixel(uint8_t index, uint8_t x, uint8_t y) {
  if (!shown_game->is_face_up(index)) {
    return hal::from_flash(is_inked(shape_count, x - 1, y - 1) ? deck->back_ink : deck->back_paper);
  }
  const Card card = shown_game->card(index);
  return is_inked(card.shape, x - 1, y - 1) ? hal::from_flash(card_colours[card.colour].ink)
                                            : face_paper;
}

Ink table_pixel(uint8_t x, uint8_t y) {
  // These differences wrap around to large numbers above the grid and to its left.
  const uint8_t across = x - grid.column;
  const uint8_t down = y - 2 * grid.row;
  if (across < grid.width && down < 2 * grid.height) {
    const uint8_t card_x = across % pitch;
    const uint8_t card_y = down % pitch;
    if (card_x < card_size && card_y < card_size) {
      return card_pixel(down / pitch * shown_game->columns() + across / pitch, card_x, card_y);
    }
  }
  const uint8_t frame_x = x + 1 - cursor_card.column;
  const uint8_t frame_y = y + 1 - 2 * cursor_card.row;
  return frame_x <= pitch && frame_y <= pitch ? cursor_ink : backdrop(x, y);
}

Area with_frame(Area area) {
  --area.row;
  --area.column;
  area.height += 1;
  area.width += 2;
  return area;
}

void paint_frame(Area card) {
  const Area frame = with_frame(card);
  const uint8_t last_row = frame.row + frame.height - 1;
  const uint8_t last_column = frame.column + frame.width - 1;
  constexpr uint8_t side_height = pitch_in_rows - 1;
  paint({frame.row, frame.column, 1, frame.width}, table_pixel);
  paint({card.row, frame.column, side_height, 1}, table_pixel);
  paint({card.row, last_column, side_height, 1}, table_pixel);
  paint({last_row, frame.column, 1, frame.width}, table_pixel);
}

}  // namespace

uint8_t margin_beside(uint8_t columns) {
  return (screen_columns - columns * pitch) / 2 - 1;
}

void lay_table(const Game& game, uint8_t season, Picture behind) {
  shown_game = &game;
  deck = &decks[season];
  backdrop = behind;
  grid.height = game.rows() * pitch_in_rows;
  grid.width = game.columns() * pitch - 1;
  grid.row = (screen_rows - grid.height) / 2;
  grid.column = margin_beside(game.columns()) + 1;
  cursor = 0;
  cursor_card = area_of(cursor);
  paint(stage, table_pixel);
}

void draw_card(uint8_t index) {
  paint(area_of(index), table_pixel);
}

void draw_cursor(uint8_t index) {
  if (index == cursor) {
    return;
  }
  const Area left_card = cursor_card;
  cursor = index;
  cursor_card = area_of(index);
  paint_frame(cursor_card);
  paint_frame(left_card);
}

void clear_table() {
  paint(with_frame(grid), backdrop);
}

uint8_t card_at(Cell cell) {
  const uint8_t across = cell.column - grid.column;
  if (!grid.holds(cell) || across % pitch >= card_size) {
    return no_card;
  }
  return (cell.row - grid.row) / pitch_in_rows * shown_game->columns() + across / pitch;
}

}  // namespace memory

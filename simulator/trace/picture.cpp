#include "simulator/trace/picture.hpp"

#include <algorithm>
#include <array>

namespace avrhil {
namespace {

void append_word(std::string& bytes, std::uint32_t word) {
  const std::array parts{static_cast<char>(word), static_cast<char>(word >> 8),
                         static_cast<char>(word >> 16), static_cast<char>(word >> 24)};
  bytes.append(parts.data(), parts.size());
}

std::uint32_t word_at(std::string_view bytes, std::size_t position) {
  std::uint32_t word = 0;
  for (std::size_t index = 0; index < 4; ++index) {
    word |= std::uint32_t{static_cast<unsigned char>(bytes[position + index])} << (8 * index);
  }
  return word;
}

}  // namespace

std::string Picture::encode() const {
  std::string bytes;
  append_word(bytes, static_cast<std::uint32_t>(width | height << 16));
  for (auto start = pixels.begin(); start != pixels.end();) {
    const auto end =
        std::find_if(start, start + std::min<std::ptrdiff_t>(255, pixels.end() - start),
                     [colour = *start](std::uint32_t pixel) { return pixel != colour; });
    append_word(bytes, static_cast<std::uint32_t>(end - start) << 24 | (*start & 0xffffff));
    start = end;
  }
  return bytes;
}

Picture Picture::decode(std::string_view encoded) {
  Picture picture;
  if (encoded.size() < 4) {
    return picture;
  }
  picture.width = static_cast<int>(word_at(encoded, 0) & 0xffff);
  picture.height = static_cast<int>(word_at(encoded, 0) >> 16);
  for (std::size_t position = 4; position + 4 <= encoded.size(); position += 4) {
    const std::uint32_t run = word_at(encoded, position);
    picture.pixels.insert(picture.pixels.end(), run >> 24, run & 0xffffff);
  }
  return picture;
}

}  // namespace avrhil

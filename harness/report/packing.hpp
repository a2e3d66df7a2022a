// Bulky data as compact text, to travel in a result's attachments.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace avrhil {

std::string encode_base64(std::string_view bytes);

// A zlib stream in base64: what a browser opens with atob and DecompressionStream("deflate").
std::string pack(std::string_view bytes);
// Nothing when the text is damaged, or would grow past `most_bytes`.
std::optional<std::string> unpack(std::string_view packed, std::size_t most_bytes);

}  // namespace avrhil

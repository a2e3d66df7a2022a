#include "harness/cli/firmware.hpp"

#include "harness/compile/firmware.hpp"
#include "harness/config/wokwi/project.hpp"
#include "simulator/board/board.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {

FirmwareReference choose_firmware(const BoardFile& board,
                                  const std::optional<FirmwareReference>& chosen) {
  if (!chosen && !board.firmware && wokwi::is_board_file(board.path)) {
    throw InputError(board.path.string(),
                     "no wokwi.toml beside it names the firmware; give --firmware FILE");
  }
  if (!chosen && !board.firmware) {
    throw InputError(board.path.string(),
                     "no firmware is named; add firmware = \"FILE\", or give --firmware FILE");
  }
  return chosen ? *chosen : *board.firmware;
}

std::shared_ptr<const Image> load_image(const FirmwareReference& firmware,
                                        const BoardDescription& board,
                                        const BuildOptions& options) {
  const std::filesystem::path path = firmware.path();
  try {
    auto image = std::make_shared<const Image>(read_or_build_firmware(path, board, options));
    check_image_fits(*image, board);
    return image;
  } catch (const InputError& error) {
    throw InputError(firmware.origin, error.what());
  }
}

}  // namespace avrhil

#pragma once

#include <string_view>

#include "screenshot/image.hpp"

namespace parproof::kami {

/// Turns or mirrors a picture as a JPEG's APP1 segment says, if that is EXIF and has an
/// orientation.
void apply_orientation(std::string_view segment, Image& image);

}  // namespace parproof::kami

#pragma once

#include "parproof/adapter.hpp"
#include "screenshot/image.hpp"

namespace parproof::kami {

/// The level that a screenshot shows. Throws `InputError`.
Transcript transcribe_screenshot(Image image);

}  // namespace parproof::kami

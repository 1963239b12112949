#pragma once

#include <string_view>

#include "parproof/adapter.hpp"

namespace parproof::kami {

/// The level that a screenshot shows. Throws `InputError`.
Transcript transcribe_screenshot(std::string_view bytes);

}  // namespace parproof::kami

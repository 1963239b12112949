#pragma once

#include <string>
#include <string_view>

namespace parproof::detail {

/// 32 hexadecimal digits that stand for some bytes, the same on every machine.
std::string digest_of(std::string_view bytes);

/// Differs between any two builds of the program and the libraries that it has loaded.
std::string build_identity();

}  // namespace parproof::detail

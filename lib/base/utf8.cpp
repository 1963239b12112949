#include "parproof/detail/utf8.hpp"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <string>
#include <system_error>

namespace parproof::detail {

std::size_t valid_utf8_prefix(std::string_view bytes) {
  iconv_t converter = iconv_open("UTF-8", "UTF-8");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw std::system_error(errno, std::generic_category(), "iconv_open");
  }
  std::string copy(bytes.size(), '\0');
  char* input = const_cast<char*>(bytes.data());  // It only reads them.
  char* output = copy.data();
  std::size_t unread = bytes.size();
  std::size_t room = copy.size();
  iconv(converter, &input, &unread, &output, &room);
  iconv_close(converter);
  return bytes.size() - unread;
}

}  // namespace parproof::detail

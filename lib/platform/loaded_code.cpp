#include "loaded_code.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>

namespace parproof::detail {
namespace {

bool is_system_library(std::string_view path) {
  constexpr std::array beginnings = {
      "linux-",         "ld-linux",    "libc.so",      "libm.so",      "libdl.so", "libpthread.so",
      "librt.so",       "libgcc_s.so", "libstdc++.so", "libatomic.so", "libabsl_", "libfmt.so",
      "libsimdjson.so", "libjpeg.so",  "libpng16.so",  "libz.so"};
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return std::ranges::any_of(beginnings, [&](const char* each) { return name.starts_with(each); });
}

/// The notes of a loaded object hold the build number that the linker took from its content.
/// Without one, its constant segments stand for it.
int add_marks(dl_phdr_info* object, std::size_t /*size*/, void* list) {
  if (is_system_library(object->dlpi_name)) return 0;
  constexpr std::string_view build_note("\3\0\0\0GNU\0", 8);
  std::vector<std::string_view> notes;
  std::vector<std::string_view> constants;
  for (int index = 0; index < object->dlpi_phnum; ++index) {
    const ElfW(Phdr)& segment = object->dlpi_phdr[index];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
    const auto* start = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
    const std::string_view bytes(start, segment.p_filesz);
    if (segment.p_type == PT_NOTE && bytes.find(build_note) != std::string_view::npos)
      notes.push_back(bytes);
    if (segment.p_type == PT_LOAD && (segment.p_flags & (PF_R | PF_W)) == PF_R)
      constants.push_back(bytes);
  }
  for (const std::string_view bytes : notes.empty() ? constants : notes)
    static_cast<std::vector<std::string_view>*>(list)->push_back(bytes);
  return 0;
}

}  // namespace

// Lazily, since one built for another version may name functions that this one lacks.
SharedLibrary::SharedLibrary(const std::filesystem::path& path)
    : handle_(dlopen(std::filesystem::absolute(path).c_str(), RTLD_LAZY | RTLD_LOCAL)),
      fault_(handle_ == nullptr ? dlerror() : "") {}

bool SharedLibrary::lacks_symbols() const {
  return fault_.find("undefined symbol") != std::string::npos;
}

void* SharedLibrary::address_of(const char* name) const { return dlsym(handle_, name); }

std::vector<std::string_view> marks_of_loaded_code() {
  std::vector<std::string_view> marks;
  dl_iterate_phdr(add_marks, &marks);
  return marks;
}

}  // namespace parproof::detail

#include "parproof/detail/digest.hpp"

#include <fmt/format.h>
#include <link.h>

#include "checksum.hpp"

namespace parproof::detail {
namespace {

/// The notes of a loaded object hold the build number that the linker took from its content.
/// Without one, its constant segments stand for it.
int add_object(dl_phdr_info* object, std::size_t /*size*/, void* identity) {
  const auto digest_segments = [&](auto wanted) {
    std::string digests;
    for (int index = 0; index < object->dlpi_phnum; ++index) {
      const ElfW(Phdr)& segment = object->dlpi_phdr[index];
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
      const auto* start = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
      const std::string_view bytes(start, segment.p_filesz);
      if (wanted(segment, bytes)) digests += digest_of(bytes);
    }
    return digests;
  };
  std::string digests = digest_segments([](const ElfW(Phdr) & segment, std::string_view bytes) {
    constexpr std::string_view build_note("\3\0\0\0GNU\0", 8);
    return segment.p_type == PT_NOTE && bytes.find(build_note) != std::string_view::npos;
  });
  if (digests.empty()) {
    digests = digest_segments([](const ElfW(Phdr) & segment, std::string_view /*bytes*/) {
      return segment.p_type == PT_LOAD && (segment.p_flags & (PF_R | PF_W)) == PF_R;
    });
  }
  // The kernel's own object would tie a cache to one machine.
  if (!std::string_view(object->dlpi_name).starts_with("linux-")) {
    *static_cast<std::string*>(identity) += digests;
  }
  return 0;
}

}  // namespace

std::string digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string build_identity() {
  std::string identity;
  dl_iterate_phdr(add_object, &identity);
  return digest_of(identity);
}

}  // namespace parproof::detail

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace parproof::detail {

/// A shared library, which stays loaded until the process ends.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::filesystem::path& path);

  /// Why it could not be loaded; empty if it was.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  [[nodiscard]] bool lacks_symbols() const;

  /// Null when it has no C function of this name.
  template <class Function>
  [[nodiscard]] Function* function(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  [[nodiscard]] void* address_of(const char* name) const;

  void* handle_;
  std::string fault_;
};

/// Bytes that differ between any two builds of the program, of its plug-ins, and of the libraries
/// that those bring. The system's libraries that parproof itself uses are left out: they hold no
/// puzzle's rules, and machines update them often.
std::vector<std::string_view> marks_of_loaded_code();

}  // namespace parproof::detail

#pragma once

#include "input/files.hpp"
#include "parproof/text.hpp"

// Files that hold pars, but perhaps not as a pack does. None of them may be passed over in silence.

namespace parproof::workflow {

/// Whether a file's name, or a heading or key at its top, says that its numbers are pars.
bool is_labelled_pars(const Path& path, const Text& head);

/// That, or a table or data file in which most lines give a name a number.
bool looks_like_pars(const Path& path, const Text& head);

/// For a file under a folder `packs`.
bool has_pack_extension(const Path& path);
bool is_meant_as_pack(const Path& path, const Text& head);

/// Says what shape pars must have.
extern const std::string_view unknown_pars;

/// Throws that as an `InputError`.
[[noreturn]] void refuse_pars(const Text& head);

}  // namespace parproof::workflow

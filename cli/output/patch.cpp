#include "output/patch.hpp"

namespace parproof::cli {

void print_patch(Console& console, std::span<const workflow::Edit> edits) {
  const workflow::Path root = patch_root(edits);
  for (const workflow::Edit& edit : edits) console.raw(edit.patch(root));
  if (root != std::filesystem::current_path())
    console.complain("parproof", "apply this patch in " + root.string());
}

}  // namespace parproof::cli

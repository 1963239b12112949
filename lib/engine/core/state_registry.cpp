#include "core/state_registry.hpp"

namespace parproof::detail {

template class BasicStateRegistry<Width<>>;

}  // namespace parproof::detail

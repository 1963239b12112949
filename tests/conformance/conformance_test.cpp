#include "parproof/conformance.hpp"

PARPROOF_CONFORMANCE(parproof::built_in_adapters());

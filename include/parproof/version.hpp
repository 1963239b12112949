#pragma once

/// Rises with every release, since a plug-in must be built against the headers of its program.
#define PARPROOF_VERSION "0.1.0"

#pragma once

#define PARPROOF_VERSION "0.1.0"

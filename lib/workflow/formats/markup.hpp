#pragma once

#include <string>
#include <string_view>

// Users' text, made safe for each kind of output.

namespace parproof::workflow {

/// Shows control characters, and bytes that are not UTF-8, as `\x1b`. The result is one line.
std::string printable(std::string_view text);

/// Printable, and never a command to the runner of GitHub Actions, which reads all output.
std::string log_text(std::string_view text);

/// Printable, and fit for XML or HTML text and attributes.
std::string markup_text(std::string_view text);

/// Printable, quoted where need be, and never a formula to a spreadsheet.
std::string csv_field(std::string_view text);

}  // namespace parproof::workflow

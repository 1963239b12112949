#include <fmt/format.h>

#include "commands/commands.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/board.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;

struct ImportOptions {
  std::string picture;
  std::string output;
  ReadOptions reading;
};

void declare_import(Syntax& syntax, ImportOptions& options) {
  syntax.argument("PICTURE", "A screenshot, as PNG or JPEG; - for standard input", options.picture);
  syntax.option("--output", "FILE", "The level file to write (default: standard output)",
                options.output);
  syntax.flag("--json", "Print one JSON object", options.reading.json);
  syntax.idle({"--rules", "--allow-rules", "--rules-timeout"});
}

Json import_json(const workflow::LoadedLevel& loaded, const std::string& output) {
  Json object = level_json(loaded);
  if (!output.empty()) object.set("output", output);
  object.set("state", loaded.level.start()->state_text());
  object.set("text", loaded.transcript->text);

  return object;
}

ExitCode run_import(const ImportOptions& options, Environment& environment) {
  Console& console = environment.console;
  const std::string output = options.output == "-" ? "" : options.output;
  if (!output.empty() && workflow::identity_of(output) == workflow::identity_of(options.picture)) {
    throw UsageError("--output names the picture itself");
  }
  workflow::LoadedLevel loaded =
      workflow::load_picture(options.picture, workflow::Catalogue(environment.adapters, {}));
  if (loaded.level.error) {
    report_invalid(loaded, options.reading, console);
    return ExitCode::bad_input;
  }
  if (!output.empty()) workflow::replace_file(output, loaded.transcript->text);

  if (options.reading.json) {
    console.json(import_json(loaded, output));
  } else if (output.empty()) {
    console.raw(loaded.transcript->text);
  } else {
    console.write(output, Style::bold);
    console.line(fmt::format("  {}: {}", loaded.adapter->info().name, loaded.level.rules));
    draw_board(console, loaded.level.start()->picture());
  }
  console.flush();
  for (const Remark& doubt : loaded.transcript->doubts) {
    console.complain(output.empty() ? loaded.name : place_text(output, doubt.line), doubt.message);
  }
  return ExitCode::success;
}

}  // namespace

Command import_command() {
  return with_options(
      {"import", "Read a screenshot into a level", {"import shot.jpg --output level.kami"}},
      declare_import, run_import);
}

}  // namespace parproof::cli

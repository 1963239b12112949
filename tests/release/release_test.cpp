#include <set>

#include "support/support.hpp"

// The tables hold what release 8226747 printed for its own examples.

namespace parproof::tests {
namespace {

/// Each value's path and type, as in `stats.expanded:number` and `moves[]:text`.
void collect_fields(const Json& value, const std::string& path, std::set<std::string>& fields) {
  for (const std::string& name : value.names())
    collect_fields(value[name], path.empty() ? name : (path + '.').append(name), fields);
  const char first = value.dump().front();
  if (first == '[') {
    for (const Json& item : value.items()) collect_fields(item, path + "[]", fields);
  } else if (first != '{' && !value.is_null()) {
    fields.insert(path + (first == '"' ? ":text" : first >= 'a' ? ":truth" : ":number"));
  }
}

Output run_on_released_examples(const std::string& arguments) {
  const Sandbox sandbox;
  std::filesystem::copy(source_path("tests/release/8226747/examples"), sandbox.path(),
                        std::filesystem::copy_options::recursive);
  return sandbox.run(arguments + " --json");
}

// Labels: heavy
TEST(Release, CommandsKeepTheirExitCodesAndFields) {
  const auto rows = read_table(source_path("tests/release/8226747/commands.tsv"));
  ASSERT_GT(rows.size(), 40U);
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at("command"));
    const Output output = run_on_released_examples(row.at("command"));
    EXPECT_EQ(std::to_string(output.code), row.at("code")) << output.err;
    std::set<std::string> fields;
    for (const Json& object : output.objects()) collect_fields(object, "", fields);
    for (const std::string_view field : split_words(row.at("fields")))
      EXPECT_TRUE(fields.contains(std::string(field))) << field;
  }
}

/// A change that is meant to search less changes these counts, and its commit says why.
// Labels: heavy
TEST(Release, OneThreadKeepsItsNodeCounts) {
  const auto rows = read_table(source_path("tests/release/counts.tsv"));
  ASSERT_GT(rows.size(), 80U);
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at("arguments"));
    const Json result =
        run_on_released_examples("solve --threads 1 --no-cache " + row.at("arguments")).object();
    EXPECT_EQ(result["status"].text(), row.at("status"));
    EXPECT_EQ(result["length"].dump(), row.at("length"));
    for (const char* counter : {"expanded", "generated", "stored"})
      EXPECT_EQ(result["stats"][counter].dump(), row.at(counter)) << counter;
  }
}

}  // namespace
}  // namespace parproof::tests

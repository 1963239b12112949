#include "cache/result_cache.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cstdlib>

#include "core/identity.hpp"
#include "core/validation.hpp"
#include "formats/result_json.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/detail/parallel.hpp"
#include "parproof/detail/search.hpp"

namespace parproof::workflow {
namespace {

constexpr std::string_view format_line = "parproof result 1\n";

Json limits_json(const Options& options) {
  Json limits = Json::object({{"nodes", options.node_limit}, {"bytes", options.memory_limit}});
  if (options.time_limit) limits.set("seconds", options.time_limit->count());
  limits.set("threads", options.threads != 0 ? options.threads : detail::available_cores());
  return limits;
}

/// A missing limit is the widest.
bool is_within(const Json& asked, const Json& kept) {
  return std::ranges::all_of(std::array{"seconds", "nodes", "bytes", "threads"}, [&](auto name) {
    return kept[name].is_null() ||
           (!asked[name].is_null() && asked[name].number() <= kept[name].number());
  });
}

}  // namespace

Path default_cache_folder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return Path(value == nullptr ? "" : value);
  };
  if (const Path base = variable("XDG_CACHE_HOME"); base.is_absolute()) return base / "parproof";
  const Path home = variable("HOME");
  return home.empty() ? Path() : home / ".cache" / "parproof";
}

ResultCache::ResultCache(const Path& folder) {
  if (!folder.empty()) folder_ = folder / "results";
}

std::string ResultCache::question(const LoadedLevel& loaded, const Position& start,
                                  std::span<const std::string> after,
                                  const Options& options) const {
  if (folder_.empty() || !loaded.adapter->info().cacheable) return {};
  // Notes cannot change a proved length, but they can change bounds and the moves.
  std::vector<std::string> notes;
  for (const Note& note : loaded.level.notes) notes.push_back(fmt::format("{}", note.moves));
  const auto techniques = std::bit_cast<std::array<bool, sizeof(Techniques)>>(options.techniques);
  // The level's text adds nothing to a right fingerprint, but guards against a careless one.
  const std::string rules =
      fmt::format("{}\n{}\n{}\n{}\n{}", loaded.adapter->info().name, loaded.settings.options,
                  loaded.forbidden, loaded.level.fingerprint, start.level_text());
  return fmt::format("{}\n{} {} {} {} {} {} {}/{}/{}\n{}",
                     detail::problem_identity(rules, start, after), options.algorithm, options.any,
                     techniques, options.seed, options.top, options.samples,
                     loaded.settings.heuristic, options.heuristic, options.weight,
                     detail::digest_of(fmt::format("{}", notes)));
}

Path ResultCache::file_for(const std::string& question) const {
  const std::string digest = detail::digest_of(question);
  return folder_ / digest.substr(0, 2) / digest.substr(2);
}

std::optional<Result<std::string>> ResultCache::find(const std::string& question,
                                                     const Position& start,
                                                     const Options& options) const {
  std::error_code error;
  if (question.empty() || !std::filesystem::is_regular_file(file_for(question), error)) return {};
  std::string bytes;
  try {
    bytes = read_bytes(file_for(question));
  } catch (const InputError&) {
    return {};
  }
  if (!bytes.starts_with(format_line)) return {};
  const std::size_t checked = bytes.find('\n', format_line.size()) + 1;
  const std::string_view body = std::string_view(bytes).substr(checked);
  const std::size_t json_size = body.find('\n');
  if (bytes != fmt::format("{}{}\n{}\n{}", format_line, detail::digest_of(body),
                           body.substr(0, json_size), question)) {
    return {};
  }
  const Json kept = Json::parse(body.substr(0, json_size)).value_or(Json());
  std::optional<Result<std::string>> result = result_from_json(kept);
  if (!result) return {};
  // On disk, a search may get further within the same limits.
  if (result->stopped_by != Limit::none &&
      (!options.disk.folder.empty() || !is_within(limits_json(options), kept["limits"]))) {
    return {};
  }
  // For `trim_cache`.
  std::filesystem::last_write_time(file_for(question),
                                   std::filesystem::file_time_type::clock::now(), error);
  if (!result->has_solution()) return result;
  const detail::Replay replay = detail::replay_moves(start, result->moves);
  if (aims_at_goal(result->objective) && result->cost != detail::first_of(replay.cost)) return {};
  if (!replay.fault.empty() || (result->score && replay.score.value_or(0) != result->score))
    return {};
  return result;
}

void ResultCache::keep(const std::string& question, const Options& options,
                       const Result<std::string>& result) {
  if (question.empty() || result.stopped_by == Limit::interrupt) return;
  if (result.stopped_by != Limit::none && !options.disk.folder.empty()) return;
  // The default limit follows what the machine has free, so the next run may get further.
  if (result.stopped_by == Limit::memory && !options.memory_limit) return;
  // A search that gave up unasked would go on under a generous limit, which looks narrower than
  // none.
  if (result.status == Status::bounded && result.stopped_by == Limit::none &&
      detail::asks_for_proof(options))
    return;
  Json json = Json::object({{"limits", limits_json(options)}});
  add_result(json, result);
  const std::string body = fmt::format("{}\n{}", json.dump(), question);
  const Path file = file_for(question);
  try {
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    if (error) throw OutputError(fmt::format("{}: {}", folder_.string(), error.message()));
    replace_file(file, fmt::format("{}{}\n{}", format_line, detail::digest_of(body), body),
                 Durability::may_be_lost);
  } catch (const OutputError& failure) {
    const std::scoped_lock lock(mutex_);
    trouble_ = failure.what();
  }
}

std::string ResultCache::trouble() const {
  const std::scoped_lock lock(mutex_);
  return trouble_;
}

}  // namespace parproof::workflow

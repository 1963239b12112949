#include "verify/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>

#include "core/validation.hpp"
#include "formats/amount.hpp"
#include "formats/json_parts.hpp"
#include "formats/result_json.hpp"

namespace parproof::workflow {
namespace {

std::string options_text(const LoadedLevel& loaded) { return level_json(loaded)["options"].dump(); }

/// What the optimum lies between. That of an unsolvable level is beyond all others.
std::pair<std::int64_t, std::int64_t> range_of(const Result<std::string>& result) {
  if (result.status == Status::unsolvable) return {INT64_MAX, INT64_MAX};
  if (aims_at_goal(result.objective))
    return {result.lower_bound, result.cost ? *result.cost : INT64_MAX};
  if (!result.has_solution()) return {INT64_MIN, INT64_MAX};
  return {*result.score, result.status == Status::optimal ? *result.score : INT64_MAX - 1};
}

std::string optimum_text(const Result<std::string>& result) {
  if (result.status == Status::unsolvable) return "none, as it cannot be solved";
  const auto [least, most] = range_of(result);
  const std::string amount = aims_at_goal(result.objective)
                                 ? amount_text(result.objective, static_cast<int>(least))
                                 : counted(least, "point");
  if (least == most)
    return amount + (result.second_cost ? fmt::format(" (then {})", *result.second_cost) : "");
  return result.cost ? fmt::format("from {} to {}", least, most) : "at least " + amount;
}

Change::Optimum compare_optima(const Result<std::string>& before, const Result<std::string>& now) {
  const auto [old_least, old_most] = range_of(before);
  const auto [least, most] = range_of(now);
  if (most < old_least || least > old_most) return Change::Optimum::changed;
  if (least != most || old_least != old_most) return Change::Optimum::open;
  const bool are_proved = before.status == Status::optimal && now.status == Status::optimal;
  return are_proved && before.second_cost != now.second_cost ? Change::Optimum::changed
                                                             : Change::Optimum::same;
}

void replay_old_solution(const Outcome& outcome, Change& change) {
  const Result<std::string>& before = *change.before;
  int played = 0;
  const detail::Replay replay = detail::replay_moves(*outcome.start, before.moves,
                                                     [&](const auto&, const auto&) { ++played; });
  std::string fault = replay.fault;
  if (!aims_at_goal(before.objective) && played == before.length()) {
    const std::int64_t score = replay.score.value_or(0);
    fault = score < before.score.value_or(0)
                ? fmt::format("it scores {} in place of {}", score, *before.score)
                : "";
  }
  if (fault.empty()) return;
  change.broken_at = std::min(played + 1, before.length());
  change.findings.push_back(
      {"solution-broken", outcome.loaded.file, outcome.loaded.level.line,
       fmt::format("the old solution of {} no longer works: {}", outcome.loaded.name, fault)});
}

std::size_t shared_tail(const Path& one, const Path& other) {
  const std::vector<Path> left(one.begin(), one.end());
  const std::vector<Path> right(other.begin(), other.end());
  return std::ranges::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).in1 -
         left.rbegin();
}

Path without_tail(Path path, std::size_t parts) {
  for (; parts > 0; --parts) path = path.parent_path();
  return path;
}

}  // namespace

Json Change::json() const {
  if (was.empty()) return Json::object({{"new", true}});
  constexpr std::array words = {"same", "changed", "open"};
  Json object = Json::object({{"new", false},
                              {"level", was},
                              {"moved", moved},
                              {"edited", edited},
                              {"optimum", words.at(static_cast<std::size_t>(optimum))},
                              {"status", before ? name_of(before->status) : "invalid"}});
  if (before && before->has_solution()) object.set("length", before->length());
  if (before && before->cost) object.set("cost", before->cost);
  if (before && before->score) object.set("score", before->score);
  if (broken_at) object.set("broken_at", broken_at);
  return object;
}

Baseline::Baseline(const Path& path, const Inputs& inputs, const Catalogue& catalogue)
    : inputs_(inputs), catalogue_(catalogue) {
  try {
    read(path);
  } catch (const InputError& error) {
    throw UsageError(fmt::format("{}{}: {}", path.string(),
                                 error.line() != 0 ? fmt::format(":{}", error.line()) : "",
                                 error.what()));
  }
  follow_folder();
}

/// The objects may stand one a line, or as a formatter has left them, or in one list.
void Baseline::read(const Path& path) {
  constexpr std::size_t most_bytes = std::size_t{1} << 30;
  const std::string bytes = read_bytes(path, most_bytes);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw InputError(1, "this file is UTF-16; save it as UTF-8");
  std::string_view rest = bytes;
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  if (const std::string_view all = trim(rest.substr(0, rest.find_last_not_of(" \t\r\n") + 1));
      all.starts_with('[') && all.ends_with(']'))
    rest = all.substr(1, all.size() - 2);
  while (rest.find_first_not_of(" \t\r\n") != std::string_view::npos) {
    const std::string_view text = take_json_value(rest);
    const Json object = Json::parse(text).value_or(Json());
    if (!object["pack"].is_null() && object["level"].is_null()) continue;
    if (!object["gone"].is_null()) continue;
    const std::string& name = object["level"].text();
    const auto result = result_from_json(object);
    const bool is_whole =
        result && (!result->has_solution() || (!object["moves"].is_null() &&
                                               (result->score || aims_at_goal(result->objective))));
    const bool has_quoted_number =
        std::ranges::any_of(std::array{"cost", "second_cost", "lower_bound", "score"},
                            [&](const char* field) { return !object[field].text().empty(); });
    if (name.empty() || has_quoted_number || (!is_whole && object["status"].text() != "invalid")) {
      const auto line = std::count(bytes.data(), rest.data() - text.size(), '\n') + 1;
      throw InputError(
          static_cast<int>(line),
          "a baseline must be the output of 'parproof verify --json', and this is not");
    }
    std::error_code error;
    const auto [file, selector] = std::filesystem::exists(name, error)
                                      ? std::pair<std::string_view, std::string_view>(name, {})
                                      : split_selector(name);
    std::vector<Record>& records = files_[Path(file).lexically_normal().string()].records;
    records.push_back(
        {name,
         object["options"].dump(),
         static_cast<std::size_t>(parse_integer(selector).value_or(selector.empty() ? 1 : 0)),
         {object["id"].text(), object["fingerprint"].text(), object["start"].text()},
         result});
    // The first release wrote no cost.
    if (auto& kept = records.back().result;
        kept && kept->has_solution() && !kept->cost && aims_at_goal(kept->objective))
      kept->cost = kept->length();
  }
  if (files_.empty())
    throw InputError(0, "this baseline holds no level; write it with 'parproof verify --json'");
}

/// A baseline names files as they were typed. If it has none of this run's, it was made in another
/// folder or of another copy, and the two paths that end most alike show how they correspond.
void Baseline::follow_folder() {
  std::multimap<Path, Path> by_name;
  for (const Source& source : inputs_.sources) {
    const Path path = identity_of(source.path);
    by_name.emplace(path.filename(), path);
  }
  std::size_t longest = 0;
  Path old_root;
  Path new_root;
  for (const auto& [name, file] : files_) {
    const Path identity = identity_of(name);
    const auto [first, end] = by_name.equal_range(identity.filename());
    for (auto now = first; now != end; ++now) {
      const std::size_t tail = now->second == identity ? SIZE_MAX : shared_tail(name, now->second);
      if (tail <= longest) continue;
      longest = tail;
      old_root = tail == SIZE_MAX ? Path() : without_tail(name, tail);
      new_root = tail == SIZE_MAX ? Path() : without_tail(now->second, tail);
    }
  }
  std::map<std::string, File> found;
  for (auto& [name, file] : files_) {
    const Path path =
        new_root / (old_root.empty() ? Path(name) : Path(name).lexically_relative(old_root));
    std::ranges::stable_sort(file.records, {}, &Record::number);
    std::ranges::move(file.records, std::back_inserter(found[identity_of(path)].records));
  }
  files_ = std::move(found);
}

void Baseline::trace(File& file, const LoadedLevel& loaded) const {
  const std::string options = options_text(loaded);
  // A file that packs list in two metrics has a record in each.
  const bool has_these = std::ranges::count(file.records, options, &Record::options) != 0;
  std::vector<Record*> records;
  std::vector<LevelMarks> before;
  for (Record& record : file.records) {
    if (record.options != (has_these ? options : file.records[0].options)) continue;
    records.push_back(&record);
    before.push_back(record.marks);
  }
  std::vector<LevelMarks> now;
  std::vector<std::function<std::unique_ptr<Position>()>> starts;
  const auto add = [&](const LoadedLevel& each) {
    now.push_back(marks_of(each));
    starts.push_back(each.level.start);
    return true;
  };
  if (loaded.siblings == 1) {
    add(loaded);
  } else {
    Source whole = *std::ranges::find(inputs_.sources, loaded.file, &Source::path);
    whole.selectors.clear();
    whole.pack_options = loaded.pack_options;
    load_each(whole, catalogue_, add);
  }
  const auto still_solves = [&](std::size_t old, std::size_t place) {
    const auto& result = records[old]->result;
    return result && result->has_solution() && starts[place] &&
           detail::replay_moves(*starts[place](), result->moves).fault.empty();
  };
  for (Record* record : records) record->is_gone = true;
  std::vector<const Record*>& origins = file.origins[options];
  for (const auto origin : trace_levels(before, now, still_solves)) {
    origins.push_back(origin ? records[*origin] : nullptr);
    if (origin) records[*origin]->is_gone = false;
  }
}

const Baseline::Record* Baseline::record_of(const LoadedLevel& loaded) const {
  const auto file = files_.find(identity_of(loaded.file));
  if (file == files_.end()) return nullptr;
  const std::vector<const Record*>& origins = file->second.origins.at(options_text(loaded));
  return loaded.number <= origins.size() ? origins[loaded.number - 1] : nullptr;
}

void Baseline::meet(LoadedLevel& loaded) {
  const auto file = files_.find(identity_of(loaded.file));
  if (file == files_.end() || loaded.level.error) return;
  if (!file->second.origins.contains(options_text(loaded))) trace(file->second, loaded);
  if (const Record* record = record_of(loaded); record != nullptr && record->result)
    loaded.old_solution = record->result->moves;
}

Change Baseline::compare(const Outcome& outcome) const {
  const LoadedLevel& loaded = outcome.loaded;
  const Record* record = record_of(loaded);
  if (record == nullptr) return {};
  const std::string& fingerprint = record->marks.fingerprint;
  Change change{record->name, record->number != 0 && record->number != loaded.number,
                !fingerprint.empty() && fingerprint != identity_digest(loaded), record->result};
  if (!change.before) return change;
  change.optimum = compare_optima(*change.before, outcome.result);
  // The same level has the same optimum, whatever that is.
  if (change.optimum == Change::Optimum::open && !fingerprint.empty() && !change.edited)
    change.optimum = Change::Optimum::same;
  if (change.optimum == Change::Optimum::changed) {
    change.findings.push_back(
        {"optimum-changed", loaded.file, loaded.level.line,
         fmt::format("the optimum of {} was {}, and is now {}", loaded.name,
                     optimum_text(*change.before), optimum_text(outcome.result))});
  }
  if (change.before->has_solution()) replay_old_solution(outcome, change);
  return change;
}

std::vector<std::string> Baseline::gone() const {
  std::vector<std::string> names;
  for (const auto& [path, file] : files_) {
    std::error_code error;
    const bool is_there = !file.origins.empty() || std::filesystem::exists(path, error);
    for (const Record& record : file.records) {
      if (record.is_gone || !is_there) names.push_back(record.name);
    }
  }
  return names;
}

}  // namespace parproof::workflow

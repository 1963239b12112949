#include "report/summary_json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace parproof::workflow {
namespace {

/// Findings, each with the words of its line if `text_of(file)` has them.
Json quoted_findings(const std::vector<Finding>& findings, const auto& text_of) {
  Json list = Json::array();
  const Json plain = findings_json(findings);
  for (Json finding : plain.items()) {
    const std::int64_t number = finding["line"].integer();
    if (const Text* text = text_of(finding["file"].text())) {
      const auto line = std::ranges::lower_bound(text->lines(), number, {}, &Line::number);
      if (line != text->lines().end() && line->number == number) {
        const std::string head = fmt::format("{:.160}", line->text);
        finding.set("source", head == line->text ? head : head + "...");
      }
    }
    list.add(std::move(finding));
  }
  return list;
}

const Text* text_of_pack(const PackFile& file) { return file.pack ? &file.pack->text : nullptr; }

Json listing_json(const PackFile& file, const PackEntry& entry) {
  return Json::object({{"pack", file.path.string()},
                       {"line", entry.line},
                       {"place", &entry - file.pack->entries.data()},
                       {"label", entry.display_name},
                       {"name", entry.name},
                       {"scores", entry.scores}});
}

/// A name that stays when other levels come and go.
std::string link_of(const LoadedLevel& loaded) {
  const bool has_id = loaded.siblings > 1 && !loaded.level.id.empty();
  std::string link = has_id ? fmt::format("{}#id={}", loaded.file, loaded.level.id) : loaded.name;
  for (const auto& [key, value] : loaded.pack_options) link += fmt::format("@{}={}", key, value);
  return link;
}

void add_figures(Json& object, const Result<std::string>& result) {
  const bool has_goal = aims_at_goal(result.objective);
  object.set("unit", !has_goal                                   ? "points"
                     : result.objective == Objective::least_cost ? "cost"
                                                                 : "moves");
  if (result.has_solution()) object.set("best", has_goal ? Json(result.cost) : Json(result.score));
  if (result.status == Status::estimate && result.top.front().expected_score)
    object.set("best", result.top.front().expected_score->value);
  if (has_goal && result.status != Status::unsolvable)
    object.set("lower_bound", result.lower_bound);
  object.set("relies_on", result.relies_on);
  if (result.cross_checked) object.set("cross_checked", *result.cross_checked);
}

}  // namespace

Json summary_json(const Outcome& outcome, const Inspection& inspection,
                  const std::vector<Listing>& listings, std::string_view verdict) {
  const LoadedLevel& loaded = outcome.loaded;
  const bool invalid = loaded.level.error.has_value();
  const auto text_of = [&](const std::string& path) {
    for (const Listing& listing : listings) {
      if (listing.file->path == path) return text_of_pack(*listing.file);
    }
    return path == loaded.file ? loaded.text.get() : nullptr;
  };
  Json lines = Json::array();
  for (const auto& [file, entry] : listings) lines.add(listing_json(*file, *entry));
  Json object = Json::object(
      {{"name", loaded.name},
       {"short_name", Path(loaded.file).stem().string() + loaded.name.substr(loaded.file.size())},
       {"link", link_of(loaded)},
       {"id", loaded.level.id},
       {"file", loaded.file},
       {"line", loaded.level.line},
       {"puzzle", loaded.adapter != nullptr ? loaded.adapter->info().name : ""},
       {"rules", loaded.level.rules},
       {"status", invalid ? "invalid" : name_of(outcome.result.status)},
       {"verdict", invalid ? "invalid: this level cannot be read" : verdict},
       {"findings", quoted_findings(inspection.findings, text_of)},
       {"listings", lines}});
  if (!inspection.undecided.empty()) object.set("undecided", inspection.undecided);
  if (inspection.change) object.set("baseline", inspection.change->json());
  if (!invalid) add_figures(object, outcome.result);
  return object;
}

Json summary_json(const PackFile& file, const Inspection& inspection) {
  Json gaps = Json::array();
  for (std::size_t index = 0; index < inspection.findings.size(); ++index) {
    const Finding& finding = inspection.findings[index];
    if (!file.pack || (finding.code != "missing-level" && finding.code != "invalid")) continue;
    // JSON may have many entries on one line.
    const auto entries =
        std::ranges::equal_range(file.pack->entries, finding.line, {}, &PackEntry::line);
    const auto entry = std::ranges::find_if(entries, [&](const PackEntry& each) {
      return entries.size() == 1 || finding.message.find(in_quotes(each.name)) != std::string::npos;
    });
    if (entry == entries.end()) continue;
    Json gap = listing_json(file, *entry);
    gap.set("finding", index);
    gaps.add(std::move(gap));
  }
  const bool titled = file.pack && !file.pack->title.empty();
  const auto text_of = [&](const std::string& /*path*/) { return text_of_pack(file); };
  return Json::object(
      {{"file", file.path.string()},
       {"title", titled ? std::string(file.pack->title) : file.path.stem().string()},
       {"findings", quoted_findings(inspection.findings, text_of)},
       {"gaps", gaps}});
}

}  // namespace parproof::workflow

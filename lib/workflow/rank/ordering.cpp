#include "rank/ordering.hpp"

#include <algorithm>

#include "rank/difficulty.hpp"

namespace parproof::workflow {

std::vector<Series::Member> Series::sorted() const {
  std::vector<Member> order = members;
  std::ranges::stable_sort(order, {}, &Member::difficulty);
  return order;
}

Edit Series::reordered() const {
  // An entry that names a whole file moves as one, and is as hard as its hardest level.
  std::vector<const PackEntry*> slots;
  std::map<const PackEntry*, double> hardest;
  for (const Member& member : members) {
    const auto [known, is_new] = hardest.try_emplace(member.entry, member.difficulty);
    known->second = std::max(known->second, member.difficulty);
    if (is_new) slots.push_back(member.entry);
  }
  std::vector<const PackEntry*> order = slots;
  std::ranges::stable_sort(order, {}, [&](const PackEntry* entry) { return hardest.at(entry); });
  const Text& text = pack->pack->text;
  Edit edit{pack->path, text.bytes(), {}};
  std::size_t copied = 0;
  for (std::size_t index = 0; index < slots.size(); ++index) {
    const std::size_t begin = text.offset_of(slots[index]->raw);
    edit.after.append(edit.before, copied, begin - copied).append(order[index]->raw);
    copied = begin + slots[index]->raw.size();
  }
  edit.after.append(edit.before, copied);
  return edit;
}

Series& Ordering::series_named(const std::string& name, const PackFile* pack) {
  const auto [place, is_new] = places_.try_emplace(name, all_.size());
  if (is_new) all_.push_back({name, pack});
  return all_[place->second];
}

void Ordering::add(const LoadedLevel& loaded, std::span<const Listing> listings,
                   double difficulty) {
  for (const auto& [file, entry] : listings) {
    const auto place = static_cast<std::size_t>(entry - file->pack->entries.data());
    series_named(file->path.string(), file)
        .members.push_back({loaded.name, difficulty, place, entry});
  }
  if (listings.empty() && loaded.siblings > 1)
    series_named(loaded.file, nullptr).members.push_back({loaded.name, difficulty, loaded.number});
}

std::vector<Series> Ordering::finish() {
  for (Series& series : all_) {
    std::ranges::stable_sort(series.members, {}, &Series::Member::place);
    std::vector<double> values;
    for (const Series::Member& member : series.members) values.push_back(member.difficulty);
    for (const std::size_t place : out_of_order(values))
      series.members[place].is_out_of_order = true;
  }
  return std::move(all_);
}

}  // namespace parproof::workflow

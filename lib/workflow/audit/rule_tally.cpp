#include "audit/rule_tally.hpp"

namespace parproof::workflow {

void RuleTally::add(const Audit& audit) {
  ++levels_;
  for (const EditEffect& effect : audit.edits) {
    if (!effect.edit.shared) continue;
    const auto [place, is_new] = places_.try_emplace(effect.edit.description, rules_.size());
    if (is_new) rules_.push_back({effect.edit.description});
    Rule& rule = rules_[place->second];
    rule.is_used = rule.is_used || effect.is_used.value_or(false);
    rule.is_open = rule.is_open || !effect.is_used;
    rule.bars_a_way = rule.bars_a_way || effect.opens_a_way;
  }
}

std::vector<std::string> RuleTally::unused(bool open) const {
  std::vector<std::string> edits;
  for (const Rule& rule : rules_) {
    if (!rule.is_used && rule.is_open == open) edits.push_back(rule.edit);
  }
  return edits;
}

std::vector<std::string> RuleTally::barring() const {
  std::vector<std::string> edits;
  for (const Rule& rule : rules_) {
    if (!rule.is_used && rule.bars_a_way) edits.push_back(rule.edit);
  }
  return edits;
}

}  // namespace parproof::workflow

#include "parproof/work_budget.hpp"

#include "parproof/detail/context.hpp"

namespace parproof {

WorkBudget::~WorkBudget() {
  if (context_ != nullptr) context_->memory().give_back(bytes_);
}

void WorkBudget::check() const {
  if (context_ != nullptr) context_->check();
}

void WorkBudget::hold(std::size_t bytes) {
  if (context_ == nullptr || bytes <= bytes_) return;
  context_->memory().take(bytes - bytes_);
  bytes_ = bytes;
}

}  // namespace parproof

#pragma once

// What every adapter must do, checked on its seeded sample levels. It needs GoogleTest. Include it
// in one source file, and write PARPROOF_CONFORMANCE(adapters) there, outside any namespace. To
// check real levels too, list their files or folders in the variable PARPROOF_LEVELS, joined by
// `:`.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <tuple>
#include <vector>

#include "parproof/detail/conformance_checks.hpp"
#include "parproof/solve.hpp"

namespace parproof::detail::conformance {

using Case = std::tuple<const Adapter*, std::string_view>;

class Conformance : public ::testing::TestWithParam<Case> {};

TEST_P(Conformance, Check) {
  std::vector<std::string> paths;
  const char* listed = std::getenv("PARPROOF_LEVELS");
  for (const std::string_view path : split_at(listed != nullptr ? listed : "", ':')) {
    if (!path.empty()) paths.emplace_back(path);
  }
  const auto [adapter, check] = GetParam();
  const CheckResult result = run_check(check, *adapter, paths);
  ASSERT_TRUE(result.fault.empty()) << result.fault;
  if (result.levels == 0) GTEST_SKIP() << "no level has what this checks";
}

/// Keeps the adapters for as long as the tests run.
inline std::vector<const Adapter*> kept(Adapters adapters) {
  static Adapters all;
  std::vector<const Adapter*> pointers;
  for (auto& adapter : adapters) pointers.push_back(all.emplace_back(std::move(adapter)).get());
  return pointers;
}

inline std::string test_name(const ::testing::TestParamInfo<Case>& info) {
  std::string name(std::get<0>(info.param)->info().name);
  std::ranges::replace(name, '-', '_');
  return name.append("_").append(std::get<1>(info.param));
}

}  // namespace parproof::detail::conformance

#define PARPROOF_CONFORMANCE(adapters)                                                       \
  using parproof::detail::conformance::Conformance;                                          \
  INSTANTIATE_TEST_SUITE_P(                                                                  \
      Adapters, Conformance,                                                                 \
      ::testing::Combine(::testing::ValuesIn(parproof::detail::conformance::kept(adapters)), \
                         ::testing::ValuesIn(parproof::detail::conformance::check_names())), \
      parproof::detail::conformance::test_name)

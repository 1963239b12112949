#pragma once

// The build targets the plain architecture. Hot loops are compiled a second time for x86-64
// processors with AVX2 and BMI2, and the choice is made when they run.

namespace parproof::detail {

#if defined(__x86_64__) && !defined(PARPROOF_PLAIN_INSTRUCTIONS)

inline bool has_wide_instructions() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

/// Everything that `work` calls is inlined here, and so gets the wider instructions.
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto run_wide(const Work& work) {
  return work();
}

#else

constexpr bool has_wide_instructions() { return false; }

template <class Work>
auto run_wide(const Work& work) {
  return work();
}

#endif

template <class Work>
auto run_fastest(const Work& work) {
  return has_wide_instructions() ? run_wide(work) : work();
}

}  // namespace parproof::detail

// The 32 lanes of a warp, and loops over them that become the widest vector instructions that the host has.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

// Code gets a set of vector instructions only by being inlined into a function that has it. GCC's `flatten` inlines
// all the way down; clang's stops after one level.
#define FERRY_INLINE __attribute__((always_inline))
#ifdef __clang__
#define FERRY_INLINE_CALL [[clang::always_inline]]
// Left rolled for the loop vectoriser, which does better than the one for straight code.
#define FERRY_LANE_LOOP _Pragma("clang loop unroll(disable) vectorize_width(32) interleave_count(1)")
#else
#define FERRY_INLINE_CALL
#define FERRY_LANE_LOOP
#endif

namespace ferry::sim {

inline constexpr unsigned WarpSize = 32;

/// One bit for each lane.
using Mask = uint32_t;
inline constexpr Mask AllLanes = ~Mask{0};

template <typename T>
using Lanes = std::array<T, WarpSize>;

inline Mask maskOf(unsigned lane) { return Mask{1} << lane; }
inline bool contains(Mask mask, unsigned lane) { return (mask >> lane & 1) != 0; }
inline unsigned firstLane(Mask mask) { return std::countr_zero(mask); }

/// For `for (unsigned lane : lanesOf(mask))`.
struct LaneRange {
  Mask rest;

  LaneRange begin() const { return *this; }
  static LaneRange end() { return {0}; }
  unsigned operator*() const { return firstLane(rest); }
  void operator++() { rest &= rest - 1; }
  bool operator==(const LaneRange&) const = default;
};
inline LaneRange lanesOf(Mask mask) { return {mask}; }

/// `function(first, count)` for each run of set bits, from the lowest.
template <typename Function>
void forEachRun(Mask mask, Function function) {
  // Adding its lowest bit carries through the lowest run.
  for (; mask != 0; mask &= mask + maskOf(firstLane(mask)))
    function(firstLane(mask), static_cast<unsigned>(std::countr_one(mask >> firstLane(mask))));
}

/// `function(lane)` for all lanes. The calls must be independent.
template <typename Function>
FERRY_INLINE inline auto mapLanes(Function function) {
  Lanes<decltype(function(0U))> result;
  FERRY_LANE_LOOP
  for (unsigned lane = 0; lane < WarpSize; ++lane)
    FERRY_INLINE_CALL
  result[lane] = function(lane);
  return result;
}

template <typename Predicate>
FERRY_INLINE inline Mask lanesWhere(Predicate predicate) {
  Mask mask = 0;
  FERRY_LANE_LOOP
  for (unsigned lane = 0; lane < WarpSize; ++lane)
    FERRY_INLINE_CALL
  mask |= predicate(lane) ? maskOf(lane) : 0;
  return mask;
}

enum class Vectors : uint8_t { Baseline, Avx2, Avx512 };
/// The widest that the host has, unless FERRY_VECTORS is `avx2` or `baseline`.
Vectors hostVectors();

/// Calls a function object, which is inlined and so compiled once for each set of vector instructions.
template <typename Function, typename... Arguments>
struct Compiled {
  static auto baseline(const void* function, Arguments... arguments) {
    return (*static_cast<const Function*>(function))(arguments...);
  }
#ifdef __x86_64__
  [[gnu::flatten, gnu::target("avx2,fma,f16c,bmi2")]] static auto avx2(const void* function, Arguments... arguments) {
    return (*static_cast<const Function*>(function))(arguments...);
  }
  [[gnu::flatten, gnu::target("avx512f,avx512bw,avx512dq,avx512vl,fma,f16c,bmi2")]] static auto
  avx512(const void* function, Arguments... arguments) {
    return (*static_cast<const Function*>(function))(arguments...);
  }
  static auto best() {
    const Vectors vectors = hostVectors();
    return vectors == Vectors::Avx512 ? &avx512 : vectors == Vectors::Avx2 ? &avx2 : &baseline;
  }
#else
  static auto best() { return &baseline; }
#endif
};

template <typename Function>
auto vectorised(const Function& function) {
  return Compiled<Function>::best()(&function);
}

} // namespace ferry::sim

// A test program stops at its first wrong answer.
#pragma once

#include <cstdio>
#include <cstdlib>

inline void expectEqual(long long got, long long wanted, const char* text, int line) {
  if (got == wanted)
    return;
  std::fprintf(stderr, "line %d: %s is %lld, not %lld\n", line, text, got, wanted);
  std::_Exit(99);
}

#define EXPECT(value, wanted) expectEqual((long long)(value), (long long)(wanted), #value, __LINE__)
#define OK(...) expectEqual((__VA_ARGS__), 0, #__VA_ARGS__, __LINE__)

#ifdef __CUDACC__
template <typename T>
T* managed(size_t count) {
  T* pointer = nullptr;
  OK(cudaMallocManaged(&pointer, count * sizeof(T)));
  return pointer;
}
#endif

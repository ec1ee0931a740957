// What the tests of the C interface share.
#pragma once

#include <gtest/gtest.h>

#include <ferry/ferry.h>
#include <memory>
#include <string>
#include <vector>

using Result = std::unique_ptr<const ferry_result, decltype(&ferry_result_free)>;

/// Calls one of the functions that end in a `result` parameter.
template <typename... Parameters, typename... Arguments>
Result call(ferry_status (*function)(Parameters...), Arguments... arguments) {
  const ferry_result* result = nullptr;
  const ferry_status status = function(arguments..., &result);
  EXPECT_EQ(status, result->status);
  return {result, ferry_result_free};
}

inline Result compile(const std::string& text, std::vector<const char*> flags = {"-mcpu=sm_90a"},
                      const char* name = "k.ll") {
  const ferry_source source{text.data(), text.size(), name};
  return call(ferry_compile, &source, size_t{1}, flags.data(), flags.size());
}

#define EXPECT_SAYS(result, expected, words)                                                                           \
  do {                                                                                                                 \
    const Result& said = (result);                                                                                     \
    EXPECT_EQ(said->status, expected);                                                                                 \
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, said->text);                                                      \
  } while (false)

/// Adds `step` to out[tid * stride].
inline constexpr const char* AddIr = R"(
define ptx_kernel void @add(ptr %out, i32 %step, i32 %stride) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %index = mul i32 %thread, %stride
  %at = getelementptr i32, ptr %out, i32 %index
  %old = load i32, ptr %at
  %new = add i32 %old, %step
  store i32 %new, ptr %at
  ret void
})";

/// A device with one module, compiled from LLVM IR.
class Loaded {
public:
  explicit Loaded(const std::string& ir) {
    const Result compiled = compile(ir);
    EXPECT_STREQ(compiled->text, "");
    const ferry_source ptx{compiled->output, compiled->output_size, "k.ptx"};
    EXPECT_STREQ(call(ferry_module_load, device, &ptx, &module)->text, "");
  }
  Loaded(const Loaded&) = delete;
  Loaded& operator=(const Loaded&) = delete;
  ~Loaded() {
    ferry_device_free(device);
    ferry_module_free(module);
  }

  template <typename T>
  uint64_t map(std::vector<T>& values, unsigned flags = 0, const char* name = "values") const {
    ferry_region region{};
    EXPECT_STREQ(call(ferry_map, device, values.data(), values.size() * sizeof(T), name, flags, &region)->text, "");
    return region.address;
  }

  /// Runs the first kernel.
  template <typename... Values>
  Result launch(const ferry_launch_options& options, const Values&... values) const {
    const std::vector<ferry_argument> arguments{{static_cast<const void*>(&values), sizeof values}...};
    return call(ferry_launch, ferry_module_kernel(module, 0), &options, arguments.data(), arguments.size());
  }

  ferry_device* device = ferry_device_new();
  ferry_module* module = nullptr;
};

inline ferry_launch_options oneBlockOf(uint32_t threads) { return {.grid = {1}, .block = {threads}}; }

// The library as a guest in another's process: threads, memory, signals and floating-point modes.
#include "library.h"

#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <malloc.h>
#include <thread>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace {

struct Input {
  std::string name;
  std::string text;

  std::string compiled() const {
    const Result result = compile(text, {"-mcpu=sm_90a"}, name.c_str());
    return result->output != nullptr ? result->output : result->text;
  }
};

/// One for each way through the pipeline.
std::vector<Input> inputs() {
  std::vector<Input> all{{"add.ll", AddIr},
                         {"syntax.ll", "define void @f( {"},
                         {"call.ll", "define void @f() {\n  call void @llvm.nvvm.nanosleep(i8 1)\n  ret void\n}"},
                         {"bad.mlir", "llvm.func @k() { llvm.nothing }"}};
  for (const char* name : {"mlir/tma_scale.sm90.mlir", "triton/softmax.sm90.ll", "libdevice/black_scholes.sm90.ll"}) {
    std::ifstream file(std::filesystem::path(FERRY_KERNELS) / name);
    EXPECT_TRUE(file) << name;
    all.push_back({name, {std::istreambuf_iterator(file), {}}});
  }
  return all;
}

void onThreads(unsigned count, const std::function<void(unsigned)>& work) {
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (unsigned index = 0; index < count; ++index)
    threads.emplace_back(work, index);
}

std::string chainTooDeepForAnyStack() {
  constexpr int Length = 400'000;
  std::string text = "!0 = !{}\n";
  for (int link = 1; link <= Length; ++link)
    text += "!" + std::to_string(link) + " = !{!" + std::to_string(link - 1) + "}\n";
  return text + "!chain = !{!" + std::to_string(Length) + "}\n";
}

TEST(Threads, CompileAsOneDoes) {
  const std::vector<Input> all = inputs();
  std::array<std::vector<std::string>, 8> outputs;
  onThreads(outputs.size(), [&](unsigned thread) {
    for (size_t index = 0; index < 3 * all.size(); ++index)
      outputs[thread].push_back(all[(thread + index) % all.size()].compiled());
  });
  for (size_t input = 0; input < all.size(); ++input) {
    const std::string expected = all[input].compiled();
    for (size_t thread = 0; thread < outputs.size(); ++thread)
      for (size_t index = 0; index < outputs[thread].size(); ++index)
        EXPECT_TRUE((thread + index) % all.size() != input || outputs[thread][index] == expected) << all[input].name;
  }
}

TEST(Threads, TakeTurnsOnADevice) {
  const Loaded add(AddIr);
  std::vector<int> values(32);
  const uint64_t address = add.map(values);
  onThreads(8, [&](unsigned) {
    for (int round = 0; round < 10; ++round) {
      std::vector<int> own(1);
      const uint64_t ownAddress = add.map(own);
      EXPECT_EQ(add.launch(oneBlockOf(32), address, 1, 1)->status, FERRY_OK);
      ferry_release(add.device, ownAddress);
    }
  });
  EXPECT_EQ(values, std::vector(32, 80));
}

TEST(Heap, DoesNotGrowInTenThousandCompilations) {
  const std::vector<Input> all = inputs();
  const auto inUseAfter = [&](unsigned count) {
    // Mostly the small ones, for time's sake. malloc counts a thread's cache as in use until the thread ends.
    onThreads(1, [&](unsigned) {
      for (unsigned index = 0; index < count; ++index)
        all[index % 100 < all.size() ? index % 100 : index % 3].compiled();
    });
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  };
  const size_t warm = inUseAfter(300);
  EXPECT_LT(inUseAfter(10'000), warm + 10'000); // Less than a byte each.
}

TEST(Heap, IsNotEmptiedByAShortInput) {
  EXPECT_SAYS(compile("@g = global <4000000000 x i32> splat (i32 1)"), FERRY_ERROR, "more memory than the limit");
}

TEST(Signals, AnOverflowOnAnyThreadIsAnError) {
  const std::string chain = chainTooDeepForAnyStack();
  onThreads(1, [&](unsigned) {
    EXPECT_SAYS(compile(chain), FERRY_ERROR, "too deep");
    EXPECT_EQ(compile(AddIr)->status, FERRY_OK);
  });
}

TEST(Signals, TheHostKeepsItsHandlers) {
  static std::atomic<int> handled;
  const sighandler_t handler = [](int) { ++handled; };
  const sighandler_t before = std::signal(SIGSEGV, handler);
  std::atomic<bool> done = false;
  int raised = 0;
  {
    const std::jthread compiler([&] {
      for (int round = 0; round < 300; ++round)
        EXPECT_EQ(compile(AddIr)->status, FERRY_OK);
      done = true;
    });
    for (; !done; ++raised)
      std::raise(SIGSEGV);
  }
  EXPECT_EQ(handled, raised);
  EXPECT_EQ(std::signal(SIGSEGV, before), handler);
}

#ifdef __SSE__
TEST(Floats, KernelsIgnoreTheHostsFlushing) {
  const Loaded halve(R"(define ptx_kernel void @halve(ptr %p, float %factor) {
    %x = load float, ptr %p
    %y = fmul float %x, %factor
    store float %y, ptr %p
    ret void
  })");
  std::vector<uint32_t> bits{0x0080'0000}; // The least normal float.
  const unsigned modes = _mm_getcsr();
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  halve.launch(oneBlockOf(1), halve.map(bits), 0.5F);
  _mm_setcsr(modes);
  EXPECT_EQ(bits[0], 0x0040'0000U);
}
#endif

} // namespace

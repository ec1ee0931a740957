#include "library.h"

#include <bit>

namespace {

TEST(Launch, ChangesTheCallersBytes) {
  const Loaded add(AddIr);
  std::vector<int> values{1, 2, 3};
  const uint64_t address = add.map(values);
  for (int round = 0; round < 2; ++round)
    EXPECT_SAYS(add.launch(oneBlockOf(3), address, 10, 1), FERRY_OK, "");
  EXPECT_EQ(values, (std::vector{21, 22, 23}));
}

TEST(Launch, ReportsARace) {
  const Loaded add(AddIr);
  std::vector<int> values(1);
  const uint64_t address = add.map(values);
  ferry_launch_options options = oneBlockOf(64);
  const Result result = add.launch(options, address, 1, 0);
  EXPECT_SAYS(result, FERRY_FINDINGS, "'values'");
  EXPECT_STREQ(result->diagnostics[0].kind, "race");
  ASSERT_GT(result->diagnostics[0].note_count, 0U);
  EXPECT_EQ(result->diagnostics[0].notes[0].severity, FERRY_SEVERITY_NOTE);

  const char* suppression = "race";
  options.suppressions = &suppression;
  options.suppression_count = 1;
  EXPECT_EQ(add.launch(options, address, 1, 0)->status, FERRY_OK);
}

TEST(Launch, FindsTheSameRaceOnAnyNumberOfThreads) {
  // Only the first block and the last share a word.
  const Loaded wrap(R"(define ptx_kernel void @wrap(ptr %out) {
    %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
    %index = urem i32 %block, 5000
    %at = getelementptr i32, ptr %out, i32 %index
    store i32 %block, ptr %at
    ret void
  })");
  std::vector<int> values(5000);
  const uint64_t address = wrap.map(values);
  const Result alone = wrap.launch({.grid = {5001}, .block = {1}, .threads = 1}, address);
  EXPECT_SAYS(alone, FERRY_FINDINGS, "block (5000,0,0)");
  EXPECT_STREQ(wrap.launch({.grid = {5001}, .block = {1}, .threads = 8}, address)->text, alone->text);
}

TEST(Launch, OrdersBlocksOnManyThreads) {
  // One block in three adds to a total, under a lock.
  const Loaded relay(R"(define ptx_kernel void @relay(ptr %out) {
    %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
    %own = getelementptr [1 x i32], ptr %out, i32 %block, i32 2
    store i32 %block, ptr %own
    %phase = urem i32 %block, 3
    %takesPart = icmp eq i32 %phase, 0
    br i1 %takesPart, label %lock, label %done
  lock:
    %held = atomicrmw xchg ptr %out, i32 1 acquire
    %busy = icmp ne i32 %held, 0
    br i1 %busy, label %lock, label %add
  add:
    %total = getelementptr i32, ptr %out, i32 1
    %old = load i32, ptr %total
    %new = add i32 %old, 1
    store i32 %new, ptr %total
    store atomic i32 0, ptr %out release, align 4
    br label %done
  done:
    ret void
  })");
  std::vector<int> values(902);
  EXPECT_SAYS(relay.launch({.grid = {900}, .block = {1}, .threads = 8}, relay.map(values)), FERRY_OK, "");
  EXPECT_EQ(values[1], 300);
}

TEST(Launch, ChecksItsArguments) {
  const Loaded add(AddIr);
  EXPECT_SAYS(add.launch(oneBlockOf(1), uint64_t{0}, 1), FERRY_ERROR, "takes 3 arguments");
  EXPECT_SAYS(add.launch(oneBlockOf(1), 0, 1, 1), FERRY_ERROR, "argument 1 of 'add': it has 4 bytes");
  EXPECT_SAYS(add.launch(oneBlockOf(0), uint64_t{0}, 1, 1), FERRY_ERROR, "must have from 1 to 1024 threads");
}

TEST(Launch, StopsWhenAsked) {
  const Loaded count(R"(define ptx_kernel void @count(ptr %p) {
    br label %loop
  loop:
    atomicrmw add ptr %p, i64 1 monotonic
    br label %loop
  })");
  std::vector<uint64_t> counter(1);
  ferry_launch_options options = oneBlockOf(1);
  options.progress = [](void*, uint64_t, uint64_t) { return false; };
  EXPECT_EQ(count.launch(options, count.map(counter))->status, FERRY_STOPPED);
}

TEST(Launch, HandsOverWhatIsPrinted) {
  const Loaded hello(R"(@text = constant [4 x i8] c"hi\0A\00"
  declare i32 @vprintf(ptr, ptr)
  define ptx_kernel void @hello() {
    call i32 @vprintf(ptr @text, ptr null)
    ret void
  })");
  std::string printed;
  ferry_launch_options options = oneBlockOf(2);
  options.context = &printed;
  options.print = [](void* to, const char* text, size_t size) { static_cast<std::string*>(to)->append(text, size); };
  EXPECT_SAYS(hello.launch(options), FERRY_OK, "");
  EXPECT_EQ(printed, "hi\nhi\n");
}

TEST(Memory, AStrayAccessNamesItsRegion) {
  const Loaded add(AddIr);
  for (const unsigned flags : {0U, unsigned{FERRY_MEMORY_HOST_ADDRESS}}) {
    std::vector<int> values(3);
    const uint64_t address = add.map(values, flags);
    EXPECT_SAYS(add.launch(oneBlockOf(4), address, 1, 1), FERRY_FAULT, "offset 12 of 'values' is out of bounds");
    EXPECT_TRUE(ferry_release(add.device, address));
    EXPECT_SAYS(add.launch(oneBlockOf(1), address, 1, 1), FERRY_FAULT, "it has been freed");
    EXPECT_FALSE(ferry_release(add.device, address));
  }
}

TEST(Memory, NeighboursAtTheirHostAddressesShareACell) {
  const Loaded add(AddIr);
  alignas(16) int values[4]{1, 2, 3, 4};
  ferry_region region{};
  for (int& value : values) {
    ASSERT_EQ(ferry_map(add.device, &value, sizeof value, "one", FERRY_MEMORY_HOST_ADDRESS, &region, nullptr),
              FERRY_OK);
    EXPECT_EQ(region.address, std::bit_cast<uint64_t>(&value));
  }
  EXPECT_SAYS(add.launch(oneBlockOf(4), &values[0], 10, 1), FERRY_OK, "");
  EXPECT_EQ(std::vector(values, values + 4), (std::vector{11, 12, 13, 14}));
  EXPECT_SAYS(call(ferry_map, add.device, &values[1], size_t{8}, "two", 0U, &region), FERRY_ERROR,
              "'two' overlaps 'one'");
}

TEST(Memory, ReadOnlyBytesAreNeverWritten) {
  const Loaded add(AddIr);
  static constexpr int Constant = 5; // In a page that the host cannot write either.
  ferry_region region{};
  ferry_map(add.device, const_cast<int*>(&Constant), sizeof Constant, "c", FERRY_MEMORY_READ_ONLY, &region, nullptr);
  ferry_launch_options options = oneBlockOf(1);
  options.schedules = 3;
  EXPECT_SAYS(add.launch(options, region.address, 1, 1), FERRY_FAULT, "which is read-only");
}

TEST(Memory, IsFoundFromAnyOfItsAddresses) {
  const Loaded add(AddIr);
  ferry_region region{};
  ferry_region found{};
  ASSERT_EQ(ferry_allocate(add.device, 100, "new", 0, &region, nullptr), FERRY_OK);
  EXPECT_EQ(region.address % 256, 0U);
  EXPECT_TRUE(ferry_find_region(add.device, region.address + 99, &found));
  EXPECT_EQ(found.data, region.data);
  EXPECT_FALSE(ferry_find_region(add.device, region.address + 100, &found));
  EXPECT_SAYS(call(ferry_allocate, add.device, SIZE_MAX, "all", 0U, &region), FERRY_OUT_OF_MEMORY, "'all'");
}

TEST(Memory, AddressesNeverRunOut) {
  const Loaded add(AddIr);
  std::vector<int> kept{1};
  const uint64_t first = add.map(kept);
  bool wrapped = false;
  for (uint64_t last = first; !wrapped;) {
    ferry_region region{};
    ASSERT_EQ(ferry_map(add.device, nullptr, 0, "", 0, &region, nullptr), FERRY_OK);
    ASSERT_NE(region.address >> 32, first >> 32);
    ASSERT_TRUE(ferry_release(add.device, region.address));
    wrapped = region.address < std::exchange(last, region.address);
  }
  EXPECT_SAYS(add.launch(oneBlockOf(1), first, 1, 1), FERRY_OK, "");
}

TEST(Module, DescribesItsKernels) {
  const Loaded loaded(R"(@tile = addrspace(3) global [48 x i8] poison
  define ptx_kernel void @_Z1kcP1S(i8 %c, ptr byval([24 x i8]) align 8 %s) "nvvm.reqntid"="32,2" {
    store volatile i8 %c, ptr addrspace(3) @tile
    ret void
  })");
  const ferry_kernel* kernel = nullptr;
  ASSERT_EQ(ferry_module_find_kernel(loaded.module, "k", &kernel, nullptr), FERRY_OK);
  EXPECT_STREQ(kernel->demangled_name, "k(char, S*)");
  ASSERT_EQ(kernel->parameter_count, 2U);
  EXPECT_EQ(std::pair(kernel->parameters[1].offset, kernel->parameters[1].size), std::pair(8UL, 24UL));
  EXPECT_EQ(kernel->required_block.y, 2U);
  ferry_resources resources{};
  ASSERT_EQ(ferry_kernel_resources(kernel, &resources, nullptr), FERRY_OK);
  EXPECT_EQ(resources.shared_bytes, 48U);
  EXPECT_EQ(ferry_module_kernel(loaded.module, 1), nullptr);
  EXPECT_SAYS(call(ferry_module_find_kernel, loaded.module, "j", &kernel), FERRY_ERROR, "there is no kernel 'j'");
}

TEST(Module, SharesItsVariablesWithTheHost) {
  const Loaded loaded(R"(@step = addrspace(4) externally_initialized global i32 1
  @sum = addrspace(1) global i32 100
  define ptx_kernel void @k() {
    %step = load i32, ptr addrspace(4) @step
    atomicrmw add ptr addrspace(1) @sum, i32 %step monotonic
    ret void
  })");
  ferry_region step{};
  ferry_region sum{};
  ASSERT_TRUE(ferry_module_find_variable(loaded.module, "step", &step));
  ASSERT_TRUE(ferry_module_find_variable(loaded.module, "sum", &sum));
  *static_cast<int*>(step.data) = 3;
  EXPECT_SAYS(loaded.launch(oneBlockOf(5)), FERRY_OK, "");
  EXPECT_EQ(*static_cast<int*>(sum.data), 115);
  EXPECT_FALSE(ferry_release(loaded.device, sum.address));
}

TEST(TensorMap, IsHeldToTheDriversRules) {
  char bytes[FERRY_TENSOR_MAP_SIZE];
  ferry_tensor_map map{.element = FERRY_F64, .rank = 1, .dims = {64}, .box = {8}, .swizzle = 64};
  EXPECT_SAYS(call(ferry_encode_tensor_map, &map, bytes), FERRY_OK, "");
  map.box[0] = 16;
  EXPECT_SAYS(call(ferry_encode_tensor_map, &map, bytes), FERRY_ERROR, "128 bytes, more than the swizzle's 64");
  map.rank = 9;
  EXPECT_SAYS(call(ferry_encode_tensor_map, &map, bytes), FERRY_ERROR, "from 1 to 5 dimensions");
}

} // namespace

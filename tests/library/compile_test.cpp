#include "library.h"

#include <array>
#include <cstring>

namespace {

TEST(Compile, GivesPtxForTheTarget) {
  const Result result = compile(AddIr, {"-mcpu", "sm_100a", "-mattr=+ptx88"});
  EXPECT_SAYS(result, FERRY_OK, "");
  EXPECT_STREQ(result->target, "sm_100a");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, ".version 8.8", result->output);
  EXPECT_EQ(std::string(result->output).size(), result->output_size);
}

TEST(Compile, ReadsNoFurtherThanTheSize) {
  const std::string longer = std::string(AddIr) + " garbage";
  const ferry_source source{longer.data(), std::strlen(AddIr), nullptr};
  const char* flag = "-mcpu=sm_90a";
  EXPECT_STREQ(call(ferry_compile, &source, size_t{1}, &flag, size_t{1})->output, compile(AddIr)->output);
}

TEST(Compile, LocatesAnError) {
  const Result result = compile("define void @f() {\n  call void @llvm.nvvm.nanosleep(i8 1)\n  ret void\n}");
  EXPECT_SAYS(result, FERRY_ERROR, "k.ll:2:13: error: ");
  EXPECT_EQ(result->output, nullptr);
  ASSERT_EQ(result->diagnostic_count, 1U);
  const ferry_diagnostic& error = result->diagnostics[0];
  EXPECT_EQ(error.severity, FERRY_SEVERITY_ERROR);
  EXPECT_EQ(std::pair(error.line, error.column), std::pair(2U, 13U));
  EXPECT_STREQ(error.line_text, "  call void @llvm.nvvm.nanosleep(i8 1)");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("line":2,"column":13)", result->json);
}

TEST(Compile, LinksTheOtherSources) {
  const std::string main = "declare i32 @seven()\ndefine ptx_kernel void @k(ptr %p) {\n"
                           "  %v = call i32 @seven()\n  store i32 %v, ptr %p\n  ret void\n}";
  const std::string library = "define i32 @seven() { ret i32 7777 }";
  const std::array<ferry_source, 2> sources{{{main.data(), main.size()}, {library.data(), library.size()}}};
  const char* flag = "-mcpu=sm_90a";
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "7777",
                      call(ferry_compile, sources.data(), sources.size(), &flag, size_t{1})->output);
}

TEST(Compile, TellsMlirByItsName) {
  const std::string mlir = "llvm.func @k() attributes {nvvm.kernel} { llvm.return }";
  EXPECT_PRED_FORMAT2(testing::IsSubstring, ".entry k", compile(mlir, {"-mcpu=sm_90a"}, "k.mlir")->output);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, ".entry k", compile(mlir, {"-mcpu=sm_90a", "-x=mlir"})->output);
}

TEST(Compile, RefusesBadFlags) {
  EXPECT_SAYS(compile(AddIr, {"-mcpu=sm_1"}), FERRY_ERROR, "unknown or unsupported target 'sm_1'");
  EXPECT_SAYS(compile(AddIr, {"-mcpu=sm_90a", "-o", "k.ptx"}), FERRY_ERROR, "is for the command only");
  EXPECT_SAYS(compile(AddIr, {"-mcpu=sm_90a", "@flags"}), FERRY_ERROR, "is for the command only");
  EXPECT_SAYS(compile(AddIr, {nullptr}), FERRY_ERROR, "a flag is NULL");
  EXPECT_EQ(ferry_compile(nullptr, 0, nullptr, 0, nullptr), FERRY_ERROR);
}

} // namespace

#include "api/c/allocation_limit.h"
#include "api/c/result.h"
#include "api/flags/compile_flags.h"
#include "support/files.h"
#define FERRY_FLAGS "compile.inc"
#include "api/flags/flag_table.h"

namespace ferry::c {
namespace {

using Buffers = std::vector<std::unique_ptr<llvm::MemoryBuffer>>;

/// The copies end in the zero byte that LLVM's readers need.
llvm::Expected<Buffers> gather(llvm::ArrayRef<ferry_source> sources, llvm::ArrayRef<std::string> paths) {
  Buffers buffers;
  for (const ferry_source& source : sources) {
    llvm::Expected<llvm::StringRef> bytes = bytesOf(&source);
    if (!bytes)
      return bytes.takeError();
    if (!buffers.emplace_back(llvm::MemoryBuffer::getMemBufferCopy(*bytes, nameOf(source))))
      throw std::bad_alloc();
  }
  for (const std::string& path : paths)
    if (llvm::Error error = readFile(path).moveInto(buffers.emplace_back()))
      return error;
  return buffers;
}

Answer compileSources(llvm::ArrayRef<ferry_source> sources, llvm::ArrayRef<const char*> flags) {
  const FlagTable table;
  FlagReader reader;
  reader.parse(table, flags);
  for (const llvm::opt::Arg* flag :
       reader.flags().filtered(OPT_INPUT, OPT_output, OPT_filetype, OPT_diagnostics, OPT_time, OPT_help, OPT_version))
    reader.reject("'" + flag->getAsString(reader.flags()) + "' is for the command only");
  CompileOptions options = readCompileFlags(reader, nameOf(sources.front()));
  if (!reader.errors().empty())
    return {FERRY_ERROR, reader.errors()};

  llvm::Expected<Buffers> buffers = gather(sources, reader.flags().getAllArgValues(OPT_link));
  if (!buffers)
    return refuse(buffers.takeError());
  for (const auto& library : llvm::drop_begin(*buffers))
    options.libraries.emplace_back(*library);
  const AllocationLimit limit(memoryLimitFor(*buffers->front(), options));
  CompileResult result = compile(*buffers->front(), options);
  assembleIfAsked(result, options);
  return {result.output ? FERRY_OK : FERRY_ERROR, std::move(result.diagnostics), std::move(result.output),
          result.target ? std::string(result.target->name()) : ""};
}

} // namespace
} // namespace ferry::c

ferry_status ferry_compile(const ferry_source* sources, size_t source_count, const char* const* flags,
                           size_t flag_count, const ferry_result** result) {
  using namespace ferry::c;
  return answer(result, [&] {
    if (sources == nullptr || source_count == 0)
      return refuse("there is no source");
    if (flag_count != 0 && (flags == nullptr || llvm::is_contained(llvm::ArrayRef(flags, flag_count), nullptr)))
      return refuse("a flag is NULL");
    return compileSources({sources, source_count}, {flags, flag_count});
  });
}

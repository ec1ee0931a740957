#include "support/files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>

#include <cstdio>
#include <fcntl.h>

namespace ferry {
namespace {

namespace fs = llvm::sys::fs;
using Buffer = std::unique_ptr<llvm::MemoryBuffer>;

llvm::Expected<Buffer> readStream(fs::file_t stream, llvm::StringRef name) {
  constexpr size_t Chunk = size_t{64} << 10;
  llvm::SmallVector<char, 0> bytes;
  for (;;) {
    const size_t size = bytes.size();
    bytes.resize_for_overwrite(size + Chunk);
    llvm::Expected<size_t> count = fs::readNativeFile(stream, llvm::MutableArrayRef(bytes).drop_front(size));
    if (!count)
      return count.takeError();
    bytes.truncate(size + *count);
    if (*count == 0)
      return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(bytes), name);
    if (llvm::Error error = checkInputSize(bytes.size()))
      return error;
  }
}

llvm::Expected<Buffer> readPath(llvm::StringRef path) {
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  const llvm::scope_exit close([&] { std::ignore = fs::closeFile(*file); });
  fs::file_status status;
  if (fs::status(*file, status) || !fs::is_regular_file(status))
    return readStream(*file, path);
  if (llvm::Error error = checkInputSize(status.getSize()))
    return error;
  return llvm::errorOrToExpected(llvm::MemoryBuffer::getOpenFile(*file, path, status.getSize()));
}

std::error_code writeAll(llvm::raw_fd_ostream& out, llvm::StringRef contents) {
  out.SetUnbuffered();
  out << contents;
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeThrough(llvm::StringRef path, llvm::StringRef contents) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  return error ? error : writeAll(out, contents);
}

/// Renaming over a file makes ext4 write the new one to disk first, which can take longer than the compilation.
bool swapFiles([[maybe_unused]] const char* first, [[maybe_unused]] const char* second) {
#ifdef RENAME_EXCHANGE
  return renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE) == 0;
#else
  return false;
#endif
}

std::error_code replace(llvm::StringRef path, llvm::StringRef contents) {
  // A relative directory may hold a '%', so only the name comes from the model.
  llvm::SmallString<32> name;
  fs::createUniquePath(".ferry-%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
  llvm::SmallString<128> temporary = llvm::sys::path::parent_path(path);
  llvm::sys::path::append(temporary, name);

  std::error_code error;
  llvm::raw_fd_ostream out(temporary, error, fs::CD_CreateNew);
  if (error)
    return error;
  error = writeAll(out, contents);
  const bool swapped = !error && swapFiles(temporary.c_str(), path.str().c_str());
  if (!error && !swapped)
    error = fs::rename(temporary, path);
  if (error || swapped)
    std::ignore = fs::remove(temporary);
  return error;
}

} // namespace

llvm::Error checkInputSize(uint64_t size) {
  if (size <= MaxInputBytes)
    return llvm::Error::success();
  return llvm::createStringError("it is larger than the limit of " + llvm::Twine(MaxInputBytes >> 20) + " MiB");
}

llvm::Expected<Buffer> readFile(llvm::StringRef path) {
  llvm::Expected<Buffer> buffer = path == "-" ? readStream(fs::getStdinHandle(), "<stdin>") : readPath(path);
  if (!buffer)
    return llvm::createStringError("cannot read '" + path + "': " + toString(buffer.takeError()));
  return buffer;
}

llvm::Error writeFile(llvm::StringRef path, llvm::StringRef contents) {
  const fs::file_type type = fs::get_file_type(path, /*Follow=*/false);
  const bool replaceable = path != "-" && (type == fs::file_type::regular_file || type == fs::file_type::status_error ||
                                           type == fs::file_type::file_not_found);
  if (const std::error_code error = replaceable ? replace(path, contents) : writeThrough(path, contents))
    return llvm::createStringError("cannot write '" + path + "': " + error.message());
  return llvm::Error::success();
}

} // namespace ferry

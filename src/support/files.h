// Reading inputs and writing outputs. The path "-" is standard input or output.
#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ferry {

inline constexpr size_t MaxInputBytes = size_t{256} << 20;

/// Fails for an input of `size` bytes if that is more than MaxInputBytes.
llvm::Error checkInputSize(uint64_t size);

/// The whole of a file or a stream, followed by a zero byte. Stops reading as soon as it is too large.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(llvm::StringRef path);

/// Replaces a regular file in one step, so that a failure leaves what was there. Writes through anything else.
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef contents);

} // namespace ferry

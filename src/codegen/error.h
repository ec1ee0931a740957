#pragma once

#include <llvm/ADT/Twine.h>

#include <stdexcept>

namespace ferry::codegen {

/// Abandons the instruction or global being compiled. Whoever walks them reports it there and goes on to the next.
class CompileError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// An empty message stands for an error that has been reported elsewhere.
[[noreturn]] void fail(const llvm::Twine& message);

} // namespace ferry::codegen

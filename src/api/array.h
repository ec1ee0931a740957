// The arrays that a launch reads and writes, and NumPy's .npy files.
#pragma once

#include "isa/form.h"
#include "sim/memory.h"

#include <llvm/Support/Error.h>

namespace ferry {

struct ElementType {
  llvm::StringRef name; ///< As the user writes it: f32, bf16.
  isa::Mod type;
  llvm::StringRef npy; ///< A type that NumPy lacks is saved as the unsigned integer of its size.

  static llvm::Expected<ElementType> named(llvm::StringRef name);
  unsigned bytes() const { return isa::bitsOf(type) / 8; }
};

/// Dense, row-major and little-endian.
struct Array {
  std::string npyType; ///< Without a byte order: f4.
  unsigned elementBytes = 1;
  std::vector<uint64_t> shape;
  sim::Buffer data;

  /// Full of zeros.
  static llvm::Expected<Array> create(llvm::StringRef npyType, unsigned elementBytes, std::vector<uint64_t> shape);
  static llvm::Expected<Array> load(llvm::StringRef path);
  llvm::Error save(llvm::StringRef path) const;

  /// None for complex numbers. Raw bytes are unsigned integers.
  std::optional<ElementType> elementType() const;
};

} // namespace ferry

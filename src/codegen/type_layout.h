// How values of each LLVM type are cut into scalars.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <deque>
#include <string>

namespace llvm {
class DataLayout;
class Type;
} // namespace llvm

namespace ferry::codegen {

/// The limit on the scalars of one value.
inline constexpr unsigned MaxParts = 1 << 16;

struct TypeLayout {
  /// Scalars whose bits follow one another in memory with no gap.
  struct Run {
    uint64_t offset;
    uint32_t firstPart;
    uint32_t partCount;
  };

  llvm::SmallVector<uint8_t, 8> widths;
  /// The widths of the registers that carry the value: vectors of 8- and 16-bit elements are packed into words.
  llvm::SmallVector<uint8_t, 8> packedWidths;
  llvm::SmallVector<Run, 1> runs;
  /// For a struct: the first scalar of each member.
  llvm::SmallVector<uint32_t, 0> memberStarts;

  unsigned size() const { return widths.size(); }
  bool isPacked() const { return packedWidths.size() != widths.size(); }
};

class TypeLayouts {
public:
  explicit TypeLayouts(const llvm::DataLayout& dataLayout) : dataLayout_(dataLayout) {}

  /// Fails for a type that PTX cannot hold.
  const TypeLayout& of(llvm::Type* type) {
    const TypeLayout* known = known_.lookup(type);
    return known != nullptr ? *known : add(type);
  }

private:
  const TypeLayout& add(llvm::Type* type);

  const llvm::DataLayout& dataLayout_;
  llvm::DenseMap<llvm::Type*, const TypeLayout*> known_;
  std::deque<TypeLayout> layouts_;
};

/// As LLVM writes it, for messages.
std::string spell(const llvm::Type* type);

} // namespace ferry::codegen

#pragma once

#include <llvm/IR/GetElementPtrTypeIterator.h>

namespace ferry::codegen {

/// The indices of addresses as a sum of terms and a constant, in arithmetic that wraps at the width of the address.
class LinearSum {
public:
  /// `value`, extended or truncated to the width of the address, times `scale`.
  struct Term {
    const llvm::Value* value;
    uint64_t scale;
    bool isSigned;
    /// With Split::Products, another value to multiply by.
    const llvm::Value* factor = nullptr;
    bool factorIsSigned = false;

    auto operator<=>(const Term&) const = default;
  };

  /// When an index is taken apart.
  enum class Split : uint8_t {
    ForConstants, ///< To compute it: only if that brings out a constant.
    Always,       ///< To compare it.
    Products,     ///< As Always, and `(i + 1) * n` is `i * n + n`.
  };

  LinearSum(unsigned bits, Split split) : bits_(bits), split_(split) {}

  /// For a GEP that gives one pointer.
  void addIndices(const llvm::GEPOperator& gep, const llvm::DataLayout& dataLayout);

  /// Adds the indices of the GEPs that `pointer` comes from, and gives the pointer that they start at.
  const llvm::Value* addPointer(const llvm::Value* pointer, const llvm::DataLayout& dataLayout);

  /// Sorts the terms and joins those that differ only in scale. The order differs from run to run.
  void normalise();

  llvm::SmallVector<Term, 4> terms;
  uint64_t offset = 0;

private:
  void add(Term term, unsigned depth);
  bool addOperands(const llvm::Instruction& instruction, Term term, unsigned depth);
  bool addProduct(const llvm::Instruction& product, Term term, unsigned depth);
  bool distributes(const llvm::Instruction& operation, bool isSigned) const;

  unsigned bits_;
  Split split_;
};

/// The bytes that one step of a GEP moves for each unit of its index; for a struct, to the member.
uint64_t stepSize(const llvm::gep_type_iterator& step, const llvm::DataLayout& dataLayout);

/// The low bits of an address that are the same in every run: it is `remainder` past a multiple of `modulus`.
struct AddressPattern {
  uint64_t remainder;
  uint64_t modulus;
};
AddressPattern patternOf(const llvm::Value* pointer, const llvm::DataLayout& dataLayout);

} // namespace ferry::codegen

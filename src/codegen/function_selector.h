// Instruction selection for one function: a single walk over the blocks in their final order, which gives each LLVM
// value its scalars. The files in select/ and intrinsics/ each handle one group of instructions through this class.
#pragma once

#include "codegen/bits.h"
#include "codegen/error.h"
#include "codegen/merged_accesses.h"
#include "codegen/module_context.h"
#include "codegen/pointer_spaces.h"
#include "codegen/used_addresses.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/Allocator.h>

namespace ferry::codegen {

/// An address within `space`, which may be more exact than the type of the LLVM value says.
struct Pointer {
  Scalar address;
  unsigned space = Generic;
};

class FunctionSelector {
public:
  FunctionSelector(ModuleContext& context, const llvm::Function& source, SsaFunction& function);

  /// False if it reported an error.
  bool run(Reporter& reporter);

  ModuleContext& context() const { return context_; }
  const llvm::Function& source() const { return source_; }
  Builder& builder() { return builder_; }
  const TypeLayout& layoutOf(llvm::Type* type) const { return context_.layouts.of(type); }
  unsigned pointerBits(unsigned space) const { return context_.dataLayout.getPointerSizeInBits(space); }
  /// Mod::ftz if the function flushes float denormals to zero, else Mod::None.
  Mod ftz() const { return ftz_; }

  /// The scalars of an operand. A pointer is in the space of its type.
  Parts parts(const llvm::Value* value);
  /// The same for an operand that has just one.
  Scalar scalar(const llvm::Value* value);
  /// A pointer operand in the most exact space known.
  Pointer pointer(const llvm::Value* value);
  /// Converts an address; a shared::cta address is a shared::cluster one as it stands.
  Scalar addressIn(unsigned space, Pointer pointer);

  /// Storage for a result, which lives as long as the selector.
  llvm::MutableArrayRef<Scalar> allocate(size_t count) { return {arena_.Allocate<Scalar>(count), count}; }
  Parts keep(Parts parts) { return parts.copy(arena_); }
  /// A pointer as the result of `value`, in the space that later users of `value` expect.
  Parts keepPointer(const llvm::Value* value, Pointer pointer) { return keep(addressIn(spaces_.of(value), pointer)); }
  unsigned spaceOf(const llvm::Value* pointer) const { return spaces_.of(pointer); }
  UsedAddresses& usedAddresses() { return usedAddresses_; }
  const MergedAccesses& merged() const { return merged_; }

  /// `base + term` as a pointer that the current loop advances, if the term is one of that loop's counters.
  std::optional<Scalar> loopPointer(const LinearSum::Term& term, llvm::function_ref<Scalar()> base);

  /// Declares a variable in the function's body, and gives its address.
  Scalar declare(ptx::Variable variable);

private:
  uint32_t indexOf(const llvm::BasicBlock& block) const { return blockIndices_[block.getNumber()]; }
  Parts stored(const llvm::Value* value);
  Parts constantParts(const llvm::Constant& constant);
  Parts select(const llvm::User& user, unsigned opcode);
  void selectBlock(uint32_t index, Reporter& reporter);
  template <typename Action>
  void define(const llvm::Value& value, Reporter& reporter, Action action);
  /// Gives a value whose selection failed some registers, so that its users can still be checked.
  void standIn(const llvm::Value& value);

  // control_flow.cpp
  bool outlivesLoop(const llvm::PHINode& phi) const;
  Parts selectPhi(const llvm::PHINode& phi);
  bool invertsTest(const llvm::BranchInst& branch, const llvm::ICmpInst& test) const;
  void selectBranch(const llvm::BranchInst& branch);
  void selectSwitch(const llvm::SwitchInst& switchInst);
  void addEdge(const llvm::BasicBlock& from, const llvm::BasicBlock& to, std::optional<Scalar> condition);
  const llvm::Value* incomingValue(const llvm::PHINode& phi, const llvm::BasicBlock& from);
  Parts phiRegisters(const llvm::PHINode& phi);

  // loop_pointers.cpp
  struct LoopPointer {
    Scalar phi;
    Scalar start;
    ptx::Operand first; ///< `start`, computed.
    LinearSum::Term advance;
  };
  void advanceLoopPointers(uint32_t header);
  void startLoopPointers();

  ModuleContext& context_;
  const llvm::Function& source_;
  SsaFunction& function_;
  Builder builder_;
  std::vector<const llvm::BasicBlock*> order_;
  std::vector<uint32_t> blockIndices_; ///< By llvm::BasicBlock::getNumber().
  PointerSpaces spaces_;
  MergedAccesses merged_;
  UsedAddresses usedAddresses_;
  Mod ftz_;
  llvm::BumpPtrAllocator arena_;
  llvm::DenseMap<const llvm::Value*, Parts> values_;
  llvm::DenseMap<const llvm::PHINode*, Parts> phiRegisters_;
  llvm::DenseMap<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>, unsigned> incomingHints_;
  llvm::MapVector<uint32_t, llvm::SmallVector<LoopPointer, 0>> loopPointers_; ///< By header.
  unsigned constantDepth_ = 0;
  bool failed_ = false;
};

} // namespace ferry::codegen

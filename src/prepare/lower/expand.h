// Rewrites of single instructions in terms of simpler ones. Each gives the value that replaces the instruction (for
// one without a result, any value), or null to leave it. What a rewrite builds is rewritten in its turn.
#pragma once

#include "isa/target.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ferry::prepare {

using Builder = llvm::IRBuilderBase;

/// Division and conversion beyond 64 bits, and `frem`.
llvm::Value* expandArithmetic(Builder& b, llvm::Instruction& instruction);
llvm::Value* expandIntegerIntrinsic(Builder& b, llvm::IntrinsicInst& call);
llvm::Value* expandFloatIntrinsic(Builder& b, llvm::IntrinsicInst& call);
llvm::Value* expandVectorIntrinsic(Builder& b, llvm::IntrinsicInst& call);
llvm::Value* expandMemoryIntrinsic(Builder& b, llvm::IntrinsicInst& call);
llvm::Value* expandVaArg(Builder& b, llvm::VAArgInst& read);
llvm::Value* expandAtomicUpdate(Builder& b, llvm::AtomicRMWInst& update, isa::Target target);
llvm::Value* expandCompareExchange(Builder& b, llvm::AtomicCmpXchgInst& exchange);

/// Replaces a large sparse switch with a search tree of smaller ones.
void splitSparseSwitch(llvm::SwitchInst& switchInst);

/// Copies the `byval` parameters that cannot be used where they are into stack slots. True if there were any.
bool copyByValParameters(llvm::Function& function);

/// Lets stack slots that are never alive at the same time share their memory.
void shareStackSlots(llvm::Function& function);

/// Repeats the `wgmma.wait_group` after a loop on the loop's exit edge, which keeps ptxas from serialising the loop.
void waitOnLoopExits(llvm::Function& function);

/// Gives loops the shape that ptxas does best with.
void shapeLoops(llvm::Function& function);

// The parts of that. `entry` and `latch` are the only predecessors of the loop's header.

/// Replaces the phis that take the same step with one.
void shareSteps(llvm::BasicBlock& header, llvm::BasicBlock& entry, llvm::BasicBlock& latch);
/// Makes a counter that serves only to end the loop run down to zero, which frees the register of its bound.
void countDown(llvm::BasicBlock& header, llvm::BasicBlock& entry, llvm::BasicBlock& latch);
/// If `latch` tests a loop's counter before its increment, moves the increment first.
void incrementBeforeTest(llvm::BasicBlock& latch);

/// Builds `do carried = step(carried) while (again)` at the insertion point, and gives the last `carried`.
/// `step` returns the next value and `again`.
llvm::Value* buildLoop(Builder& b, llvm::Value* initial,
                       llvm::function_ref<std::pair<llvm::Value*, llvm::Value*>(llvm::Value*)> step);

} // namespace ferry::prepare

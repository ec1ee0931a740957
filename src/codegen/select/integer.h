// Integer arithmetic on scalars of any width up to 64 bits, and on lists of them for wider integers.
#pragma once

#include "codegen/bits.h"

#include <llvm/IR/InstrTypes.h>

namespace ferry::codegen {

/// `opcode` is one of LLVM's integer binary operators. A shift amount may have any width.
Scalar binary(Builder& b, unsigned opcode, Scalar x, Scalar y);

/// The four divisions and remainders, for `binary`.
Scalar divide(Builder& b, unsigned opcode, Scalar x, Scalar y);

/// Beyond 64 bits. Division is not among these: prepare::lower makes it a loop.
PartVector wideBinary(Builder& b, unsigned opcode, Parts x, Parts y);

Scalar compareIntegers(Builder& b, llvm::CmpInst::Predicate predicate, Parts x, Parts y);

/// Extends or truncates an integer of any width.
PartVector resizeInteger(Builder& b, Parts value, unsigned bits, bool isSigned);

} // namespace ferry::codegen

// Cutting, joining and extending scalars. Whatever can be done by bookkeeping is: a value that is unpacked and packed
// again costs nothing.
#pragma once

#include "codegen/builder.h"

namespace ferry::codegen {

/// `bits` bits of `value`, from bit `shift` up.
Scalar slice(Builder& b, Scalar value, unsigned shift, unsigned bits);

/// The low `bits` bits of a result that is known to be their extension already, which saves extending them again.
Scalar extendedFrom(Builder& b, Scalar result, unsigned bits, bool isSigned);

/// Computes a Slice. For Builder::inRegister.
Scalar extractSlice(Builder& b, Scalar value);

/// Extends `value` to `bits`, or truncates it.
Scalar resize(Builder& b, Scalar value, unsigned bits, bool isSigned = false);

/// The same, for a user that ignores the added bits.
Scalar resizeLoosely(Builder& b, Scalar value, unsigned bits);

/// Joins up to 64 bits, or two halves of 128. The first part is the lowest.
Scalar concat(Builder& b, Parts parts);

/// The bits of `parts`, cut anew into these widths. Bits past the end are zero.
PartVector regroup(Builder& b, Parts parts, llvm::ArrayRef<uint8_t> widths);

/// The bits of `parts` in pieces of one width, such as the 32-bit registers that hold a vector of halves.
PartVector regroup(Builder& b, Parts parts, unsigned width);

unsigned totalBits(Parts parts);

/// `value + offset`, computed only if a user cannot take the offset.
Scalar offsetBy(Builder& b, Scalar value, int64_t offset);

/// ptxas can fold a negation into the choice between two floats, if it is told that they are.
Scalar choose(Builder& b, Scalar condition, Scalar ifTrue, Scalar ifFalse, bool isFloat = false);

} // namespace ferry::codegen

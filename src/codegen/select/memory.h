#pragma once

#include "codegen/function_selector.h"

namespace ferry::codegen {

struct Access {
  Pointer at;
  llvm::Align alignment;
  Mod qualifier = Mod::None; ///< Mod::volatile_ or Mod::nc.
};

/// These move any number of bits with the fewest instructions that the alignment allows.
PartVector loadBits(FunctionSelector& s, const Access& access, llvm::ArrayRef<uint8_t> widths);
void storeBits(FunctionSelector& s, const Access& access, Parts parts);

Parts loadValue(FunctionSelector& s, const Access& access, llvm::Type* type);
void storeValue(FunctionSelector& s, const Access& access, llvm::Type* type, Parts value);

/// Unrolled, as the parameters of a call demand.
void copyBytes(FunctionSelector& s, const Access& to, const Access& from, uint64_t size);

/// The PTX type of one access of 8 to 128 bits.
constexpr Mod accessType(unsigned bits) { return bits == 8 ? Mod::b8 : bitType(bits); }

/// Fails for a space that a store or an atomic cannot change.
void checkWritable(unsigned space);

} // namespace ferry::codegen

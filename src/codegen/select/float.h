#pragma once

#include "codegen/function_selector.h"

namespace ferry::codegen {

/// Mod::f16, bf16, f32 or f64 for a floating-point type or a vector of one. Fails for the others.
Mod floatType(const llvm::Type* type);

/// Converts between those four types, to the nearest value.
Scalar convertFloat(FunctionSelector& s, Scalar value, Mod from, Mod to);

/// Applies `mnemonic`, which lacks only its type, to the elements of the operands two at a time, if the target has
/// such an instruction and the elements pair up.
std::optional<Parts> computeInPairs(FunctionSelector& s, isa::Mnemonic mnemonic, Mod type,
                                    llvm::ArrayRef<Parts> operands);

/// Applies it to each element: in pairs, one by one, or failing that in float. Adds `.ftz` where the function asks.
Parts computeFloat(FunctionSelector& s, isa::Mnemonic mnemonic, Mod type, llvm::ArrayRef<Parts> operands);

/// The square root of a float, as exact as the options and the call's flags demand.
Scalar squareRoot(FunctionSelector& s, const llvm::CallInst& call, Scalar value);

/// Nothing if `call` is none of LLVM's floating-point intrinsics.
std::optional<Parts> selectFloatIntrinsic(FunctionSelector& s, const llvm::CallInst& call);

} // namespace ferry::codegen

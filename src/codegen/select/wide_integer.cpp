// Integers of more than 64 bits, as 64-bit limbs from the lowest up.
#include "codegen/error.h"
#include "codegen/select/integer.h"

namespace ferry::codegen {
namespace {

using llvm::Instruction;

/// Multiplication takes code quadratic in the width.
constexpr unsigned MaxArithmeticBits = 1024;

constexpr Scalar ZeroLimb{.kind = Scalar::Kind::Constant, .bits = 64};

PartVector addOrSubtract(Builder& b, unsigned opcode, Parts x, Parts y) {
  PartVector result(x);
  size_t first = 0;
  while (first + 1 < x.size() && y[first].is(0))
    ++first;
  if (first + 1 == x.size()) {
    result.back() = binary(b, opcode, x.back(), y.back());
    return result;
  }
  // The carry flag links these instructions unseen, so none may be shared or dropped.
  const bool adds = opcode == Instruction::Add;
  for (size_t limb = first; limb < x.size(); ++limb) {
    const Op op = limb == first ? (adds ? Op::add : Op::sub) : (adds ? Op::addc : Op::subc);
    result[limb] = b.newRegister(64);
    b.emit({op, when(limb + 1 < x.size(), Mod::cc), Mod::u64}, {result[limb], x[limb], y[limb]});
  }
  return result;
}

PartVector multiply(Builder& b, Parts x, Parts y) {
  PartVector sum;
  for (size_t row = 0; row < x.size(); ++row) {
    PartVector low(x.size(), ZeroLimb);
    PartVector high(x.size(), ZeroLimb);
    for (size_t limb = row; limb < x.size(); ++limb) {
      const Scalar factor = y[limb - row];
      low[limb] = binary(b, Instruction::Mul, x[row], factor);
      if (limb + 1 < x.size() && !x[row].is(0) && !factor.is(0))
        high[limb + 1] = b.compute({Op::mul, Mod::hi, Mod::u64}, {x[row], factor});
    }
    sum = row == 0 ? low : addOrSubtract(b, Instruction::Add, sum, low);
    sum = addOrSubtract(b, Instruction::Add, sum, high);
  }
  return sum;
}

/// One funnel shift for each word.
PartVector shiftByConstant(Builder& b, unsigned opcode, Parts x, int64_t amount) {
  const PartVector words = regroup(b, x, 32);
  const Scalar fill = opcode == Instruction::AShr ? binary(b, opcode, words.back(), Scalar::u32(31)) : Scalar::u32(0);
  const auto wordAt = [&](int64_t index) { return index >= 0 && index < std::ssize(words) ? words[index] : fill; };
  const int64_t down = opcode == Instruction::Shl ? -amount : amount;
  PartVector result;
  for (int64_t index = down >> 5; result.size() < words.size(); ++index) {
    const bool whole = down % 32 == 0 || (wordAt(index) == fill && wordAt(index + 1) == fill);
    result.push_back(whole ? wordAt(index)
                           : b.compute({Op::shf, Mod::r, Mod::wrap, Mod::b32},
                                       {wordAt(index), wordAt(index + 1), Scalar::u32(down & 31)}));
  }
  return regroup(b, result, 64);
}

/// Moves whole limbs, by one power of two at a time, and then the bits within them.
PartVector shift(Builder& b, unsigned opcode, Parts x, Scalar amount) {
  if (amount.isConstant())
    return shiftByConstant(b, opcode, x, amount.value);
  const bool left = opcode == Instruction::Shl;
  const Scalar fill = opcode == Instruction::AShr ? binary(b, opcode, x.back(), Scalar::u32(63)) : ZeroLimb;
  // With the limbs reversed for a left shift, bits always come from the next limb.
  PartVector limbs(x);
  if (left)
    std::ranges::reverse(limbs);
  const auto limbAt = [&](size_t index) { return index < limbs.size() ? limbs[index] : fill; };

  for (size_t step = 1; step < limbs.size(); step *= 2) {
    const Scalar moves = slice(b, amount, 6 + llvm::Log2_64(step), 1);
    for (size_t index = 0; index < limbs.size(); ++index)
      limbs[index] = choose(b, moves, limbAt(index + step), limbs[index]);
  }
  // PTX gives 0 for a shift by 64.
  const Scalar within = binary(b, Instruction::And, amount, Scalar::u32(63));
  const Scalar rest = binary(b, Instruction::Sub, Scalar::u32(64), within);
  for (size_t index = 0; index + 1 < limbs.size(); ++index)
    limbs[index] =
        binary(b, Instruction::Or, binary(b, left ? Instruction::Shl : Instruction::LShr, limbs[index], within),
               binary(b, left ? Instruction::LShr : Instruction::Shl, limbs[index + 1], rest));
  limbs.back() = binary(b, opcode, limbs.back(), within);
  if (left)
    std::ranges::reverse(limbs);
  return limbs;
}

} // namespace

PartVector resizeInteger(Builder& b, Parts value, unsigned bits, bool isSigned) {
  PartVector result;
  for (unsigned low = 0; low < bits; low += 64) {
    const unsigned width = std::min(64U, bits - low);
    if (low / 64 < value.size())
      result.push_back(resize(b, value[low / 64], width, isSigned));
    else if (isSigned)
      result.push_back(slice(b, binary(b, Instruction::AShr, result.back(), Scalar::u32(63)), 0, width));
    else
      result.push_back(Scalar::constant(width, 0));
  }
  return result;
}

PartVector wideBinary(Builder& b, unsigned opcode, Parts x, Parts y) {
  const unsigned bits = totalBits(x);
  if (Instruction::isIntDivRem(opcode) || (opcode == Instruction::Mul && bits > MaxArithmeticBits))
    fail("integers can be multiplied and divided up to " + llvm::Twine(MaxArithmeticBits) + " bits, and this one has " +
         llvm::Twine(bits));

  const unsigned padded = 64 * x.size();
  const PartVector left = resizeInteger(b, x, padded, opcode == Instruction::AShr);
  PartVector result;
  if (Instruction::isShift(opcode))
    result = shift(b, opcode, left, slice(b, y.front(), 0, 32));
  else if (opcode == Instruction::Mul)
    result = multiply(b, left, resizeInteger(b, y, padded, false));
  else
    result = addOrSubtract(b, opcode, left, resizeInteger(b, y, padded, false));
  return resizeInteger(b, result, bits, false);
}

} // namespace ferry::codegen

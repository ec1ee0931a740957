#include "codegen/builder.h"

#include "codegen/bits.h"
#include "codegen/error.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::codegen {
namespace {

using isa::Slot;
using ptx::Operand;

bool hasImmediates(Mod type) {
  switch (type) {
  case Mod::None:
  case Mod::b8:
  case Mod::b16:
  case Mod::b32:
  case Mod::b64:
  case Mod::u16:
  case Mod::u32:
  case Mod::u64:
  case Mod::s16:
  case Mod::s32:
  case Mod::s64:
  case Mod::f32:
  case Mod::f64: return true;
  default: return false;
  }
}

Operand immediateOf(Scalar constant) {
  return Operand::immediate(constant.bits == registerBits(constant.bits) && constant.bits > 1 ? constant.sext()
                                                                                              : constant.value);
}

uint64_t mix(uint64_t hash, const Operand& operand) {
  const uint64_t identity = uint64_t{operand.index} << 8 | static_cast<uint64_t>(operand.kind);
  return (std::rotl(hash, 29) + identity + static_cast<uint64_t>(operand.value) * 0xff51afd7ed558ccd) *
         0x9e3779b97f4a7c15;
}

} // namespace

void refuse(const isa::Variant& variant, const Slot& slot, const llvm::Twine& problem) {
  fail("the '" + llvm::StringRef(slot.name) + "' operand of '" + llvm::StringRef(info(variant.op()).name) + "' " +
       problem);
}

void checkConstant(const isa::Variant& variant, const Slot& slot, int64_t value) {
  if (const std::optional<std::string> rule = slot.reject(value))
    refuse(variant, slot, "must be " + *rule + ", but it is " + llvm::Twine(value));
}

/// The operands of an instruction, gathered aside because computing one of them may emit other instructions.
struct Builder::Pending {
  llvm::SmallVector<Operand, 8> slots; ///< A list's `index` counts within `elements`.
  llvm::SmallVector<Operand, 8> elements;
};

Scalar Builder::newRegister(unsigned bits) {
  function_.registers.push_back({.block = block_, .regClass = registerClass(bits)});
  return Scalar::reg(bits, function_.registers.size() - 1);
}

Scalar Builder::inRegister(Scalar value) {
  if (value.isPlainRegister())
    return value;
  if (value.kind == Scalar::Kind::Slice)
    return extractSlice(*this, value);

  Scalar result;
  if (value.kind == Scalar::Kind::Register)
    result = compute({Op::add, intType(value.bits, true)},
                     {Scalar::reg(value.bits, value.index), Scalar::constant(value.bits, value.value)});
  else
    result = compute({Op::mov, bitType(value.bits)}, {value});
  return Scalar::reg(value.bits, result.index);
}

Operand Builder::registerOperand(Scalar value) {
  return Operand::reg(registerClass(value.bits), value.isPlainRegister() ? value.index : inRegister(value).index);
}

Operand Builder::movableOperand(Scalar value) {
  if (value.isConstant())
    return immediateOf(value);
  if (value.kind != Scalar::Kind::Named)
    return registerOperand(value);
  if (value.name == Operand::Kind::Special) {
    const isa::SpecialInfo& special = info(static_cast<isa::Special>(value.index));
    output_.require(special.requirement, "'%" + llvm::StringRef(special.name) + "'");
  }
  return Operand::of(value.name, value.index, value.value);
}

Operand Builder::convertAddress(const Slot& slot, Scalar address) {
  // `[tensorMap, {coords}]` has no room for an offset.
  const bool takesOffset = slot.is(Slot::ClosesBracket) && llvm::isInt<32>(address.value);
  if (slot.is(Slot::RegisterOnly) || (address.value != 0 && !takesOffset))
    return registerOperand(address);
  if (address.name == Operand::Kind::Variable)
    return movableOperand(address);
  const int64_t offset = address.kind == Scalar::Kind::Register ? std::exchange(address.value, 0) : 0;
  Operand operand = registerOperand(address);
  operand.value = offset;
  return operand;
}

Operand Builder::convert(const isa::Variant& variant, const Slot& slot, Scalar value) {
  if (value.isPlainRegister() && !slot.is(Slot::ConstantOnly))
    return Operand::reg(registerClass(value.bits), value.index);
  if (slot.shape == isa::Shape::Address)
    return convertAddress(slot, value);

  const Op op = variant.op();
  if (value.isConstant()) {
    const Operand immediate = immediateOf(value);
    // An undefined value is no proof of a mistake, unless it has to be written out.
    if (!value.isUndefined() || slot.is(Slot::ConstantOnly))
      checkConstant(variant, slot, immediate.value);
    const bool checked = slot.is(Slot::RegisterOnly) || (value.isUndefined() && slot.reject(0));
    if (slot.is(Slot::ConstantOnly) || op == Op::mov || (!checked && hasImmediates(variant.typeOf(slot))))
      return immediate;
  }
  if (slot.is(Slot::ConstantOnly))
    refuse(variant, slot, "must be a constant");
  if (value.kind == Scalar::Kind::Named && (value.name == Operand::Kind::Sink || op == Op::call ||
                                            (op == Op::cvta && !variant.has(Mod::to)) || op == Op::mov))
    return movableOperand(value);
  return registerOperand(value);
}

void Builder::prepare(Pending& pending, const isa::Variant& variant, llvm::ArrayRef<Parts> operands,
                      unsigned firstSlot) {
  const std::span<const Slot> slots = variant.slots();
  if (firstSlot + operands.size() > slots.size())
    fail("internal error: too many operands for '" + llvm::StringRef(variant.text()) + "'");
  pending.slots.resize(slots.size());
  for (size_t index = firstSlot; index < slots.size(); ++index) {
    const Slot& slot = slots[index];
    const Parts parts = index - firstSlot < operands.size() ? operands[index - firstSlot] : Parts();
    if (!slot.when.empty() && !variant.takes(slot))
      continue;
    if (slot.requirement.ptx != 0 && !parts.empty() && (slot.neededFrom == 0 || parts.front().value >= slot.neededFrom))
      output_.require(slot.requirement, "'" + llvm::StringRef(variant.text()) + "' with this '" +
                                            llvm::StringRef(slot.name) + "' operand");
    if (parts.size() == 1) {
      pending.slots[index] = convert(variant, slot, parts.front());
    } else if (!parts.empty() && slot.isList()) {
      pending.slots[index] = Operand::of(Operand::Kind::List, pending.elements.size(), std::ssize(parts));
      // Only a whole operand of `mov` can be a name.
      for (const Scalar part : parts)
        pending.elements.push_back(part.name == Operand::Kind::Variable || part.name == Operand::Kind::Function
                                       ? (variant.op() == Op::call ? movableOperand(part) : registerOperand(part))
                                       : convert(variant, slot, part));
    } else if (!parts.empty() || !(slot.is(Slot::Optional) || slot.is(Slot::Instead))) {
      refuse(variant, slot, "has the wrong number of elements");
    }
  }
}

uint32_t Builder::commit(const isa::Variant& variant, const Pending& pending) {
  std::vector<Operand>& pool = function_.code.operands;
  const uint32_t firstElement = pool.size();
  for (const Operand& element : pending.elements)
    pool.push_back(element);
  function_.code.body.push_back({.variant = &variant,
                                 .firstOperand = static_cast<uint32_t>(pool.size()),
                                 .operandCount = static_cast<uint32_t>(pending.slots.size()),
                                 .index = firstElement,
                                 .location = location()});
  for (Operand operand : pending.slots) {
    if (operand.kind == Operand::Kind::List)
      operand.index += firstElement;
    pool.push_back(operand);
  }
  return function_.code.body.size() - 1;
}

void Builder::emit(const isa::Variant& variant, llvm::ArrayRef<Parts> operands, Effect effect) {
  Pending pending;
  prepare(pending, variant, operands, 0);
  const uint32_t statement = commit(variant, pending);
  for (auto [slot, parts] : llvm::zip(variant.slots(), operands))
    if (slot.is(Slot::Output))
      for (const Scalar part : parts)
        if (part.kind == Scalar::Kind::Register)
          function_.registers[part.index].statement = statement;
  if (effect == Effect::Some)
    function_.withEffect.push_back(statement);
  if (variant.op() == Op::setmaxnreg)
    lastRationed_ = block_;
}

bool Builder::hasInputs(uint32_t statement, const Pending& pending) const {
  const ptx::Function& code = function_.code;
  const auto same = [&](const Operand& old, const Operand& fresh) {
    if (fresh.kind != Operand::Kind::List)
      return old == fresh;
    return code.elementsOf(old) == llvm::ArrayRef(pending.elements).slice(fresh.index, fresh.value);
  };
  return std::ranges::equal(code.operandsOf(code.body[statement]).drop_front(), llvm::drop_begin(pending.slots), same);
}

/// Sharing an instruction between paths keeps its register busy on those that never use it. That pays for a division,
/// for the address of a shared variable, which takes three instructions on a GPU with clusters, and for the indices of
/// a loop whose accesses each have a guard.
bool Builder::isWorthHoisting(const Register& output) const {
  const ptx::Statement& statement = function_.code.body[output.statement];
  switch (statement.variant->op()) {
  case Op::div:
  case Op::rem:
  case Op::rcp:
  case Op::sqrt: return true;
  case Op::mov: return function_.code.operandsOf(statement).back().kind == Operand::Kind::Variable;
  case Op::add:
  case Op::mul:
  case Op::mad:
  case Op::shl: {
    const uint32_t loop = function_.blocks[block_].loop;
    const auto isType = [&](Mod type) { return statement.variant->has(type); };
    return loop != 0 && loop == function_.blocks[output.block].loop &&
           llvm::any_of(std::array{Mod::s32, Mod::u32, Mod::b32, Mod::s64, Mod::b64}, isType);
  }
  default: return false;
  }
}

/// Gives the outputs of a pure statement a block that dominates this one too. place() then moves the statement.
bool Builder::hoist(llvm::MutableArrayRef<Register> outputs) {
  const std::vector<Block>& blocks = function_.blocks;
  const uint32_t old = outputs.front().block;
  const std::optional<uint32_t> common =
      isWorthHoisting(outputs.front()) ? function_.commonDominator(old, block_) : std::nullopt;
  if (!common || *common < lastRationed_ ||
      blocks[*common].loopDepth > std::min(blocks[old].loopDepth, blocks[block_].loopDepth))
    return false;
  for (Register& output : outputs)
    output.block = *common;
  return true;
}

uint32_t Builder::computeShared(const isa::Variant& variant, llvm::ArrayRef<Parts> inputs, unsigned bits,
                                unsigned count) {
  Pending pending;
  prepare(pending, variant, inputs, 1);

  // The hash decides which of two colliding instructions is remembered, so it must not depend on an address.
  uint64_t hash = variant.serial() * 2 + count;
  for (const Operand& operand : llvm::drop_begin(pending.slots))
    hash = mix(hash, operand);
  for (const Operand& operand : pending.elements)
    hash = mix(hash, operand);

  const uint32_t fresh = function_.registers.size();
  const auto [entry, isNew] = computed_.try_emplace(hash >> 33, fresh);
  if (!isNew) {
    Register& old = function_.registers[entry->second];
    if (function_.code.body[old.statement].variant == &variant && old.regClass == registerClass(bits) &&
        hasInputs(old.statement, pending) &&
        (function_.blocks[old.block].dominates(function_.blocks[block_]) || hoist({&old, count})))
      return entry->second;
    entry->second = fresh;
  }

  pending.slots[0] = count == 1 ? Operand::reg(registerClass(bits), fresh)
                                : Operand::of(Operand::Kind::List, pending.elements.size(), count);
  for (unsigned output = 0; output < count; ++output) {
    function_.registers.push_back(
        {static_cast<uint32_t>(function_.code.body.size()), block_, registerClass(bits), 0, /*isPure=*/true});
    if (count > 1)
      pending.elements.push_back(Operand::reg(registerClass(bits), fresh + output));
  }
  commit(variant, pending);
  return fresh;
}

Scalar Builder::compute(const isa::Variant& variant, llvm::ArrayRef<Parts> inputs) {
  const unsigned bits = registerBits(isa::bitsOf(variant.typeOf(variant.slots().front())));
  return Scalar::reg(bits, computeShared(variant, inputs, bits, 1));
}

std::array<Scalar, 2> Builder::unpack(Scalar whole) {
  const unsigned bits = whole.bits / 2;
  const uint32_t first = computeShared(output_.use({Op::mov, bitType(whole.bits)}), {inRegister(whole)}, bits, 2);
  return {Scalar::reg(bits, first), Scalar::reg(bits, first + 1)};
}

void Builder::append(ptx::Statement::Kind kind, uint32_t index, llvm::ArrayRef<Operand> operands, unsigned outputCount,
                     Effect effect) {
  ptx::Function& code = function_.code;
  const uint32_t statement = code.body.size();
  code.body.push_back({.firstOperand = static_cast<uint32_t>(code.operands.size()),
                       .operandCount = static_cast<uint32_t>(operands.size()),
                       .index = index,
                       .location = location(),
                       .kind = kind});
  llvm::append_range(code.operands, operands);
  for (const Operand& output : operands.take_front(outputCount))
    function_.registers[output.index].statement = statement;
  if (effect == Effect::Some)
    function_.withEffect.push_back(statement);
}

void Builder::appendPragma(const std::string& text) {
  output_.ptx.pragmas.push_back(text);
  append(ptx::Statement::Kind::Pragma, output_.ptx.pragmas.size() - 1, {}, 0, Effect::Some);
}

Builder::Definition Builder::definitionOf(Scalar value, Op op) const {
  if (!value.isPlainRegister() || function_.registers[value.index].statement == ptx::NoIndex)
    return {};
  const ptx::Function& code = function_.code;
  const ptx::Statement& statement = code.body[function_.registers[value.index].statement];
  if (statement.variant == nullptr || statement.variant->op() != op ||
      code.operandsOf(statement).front().kind != Operand::Kind::Register)
    return {};

  Definition definition{statement.variant};
  for (auto [slot, operand] : llvm::drop_begin(llvm::zip(statement.variant->slots(), code.operandsOf(statement)))) {
    const llvm::ArrayRef<Operand> elements = code.elementsOf(operand);
    const unsigned bits = isa::bitsOf(statement.variant->typeOf(slot)) / elements.size();
    for (const Operand& element : elements) {
      if (element.kind == Operand::Kind::Register)
        definition.inputs.push_back(Scalar::reg(bitsOf(element.regClass), element.index));
      else if (element.kind == Operand::Kind::Immediate)
        definition.inputs.push_back(Scalar::constant(bits, element.value));
      else if (element)
        return {};
    }
  }
  return definition;
}

} // namespace ferry::codegen

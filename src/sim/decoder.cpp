#include "sim/decoder.h"

#include "sim/cluster.h"

namespace ferry::sim {
namespace {

using Kind = ptx::Operand::Kind;

/// The commonest first.
constexpr std::array Families{decodeMove,     decodeFloat,   decodeInteger,    decodeBits,       decodeMemory,
                              decodeCompare,  decodeConvert, decodeControl,    decodeCollective, decodeAtomic,
                              decodeMbarrier, decodeCopy,    decodeTensorCopy, decodeMma,        decodeWgmma,
                              decodeTcgen05,  decodeWmma,    decodeVideo};

constexpr ptx::Operand NoOperand;

unsigned bitsOf(ptx::RegClass regClass) {
  return regClass == ptx::RegClass::Pred ? 1 : 8U << static_cast<unsigned>(regClass);
}

} // namespace

Decoder::Decoder(const Program& program, Kernel& kernel, uint32_t function,
                 const llvm::DenseMap<uint32_t, uint64_t>& offsets)
    : program_(program), kernel_(kernel), functionIndex_(function), function_(program.module().functions[function]),
      offsets_(offsets), frame_(function_) {
  const size_t count = llvm::count_if(
      function_.body, [](const ptx::Statement& statement) { return statement.kind == ptx::Statement::Kind::Label; });
  labels_ = {kernel.closures.Allocate<uint32_t>(count), count};
}

void Decoder::run() {
  Routine& routine = *kernel_.routines[functionIndex_];
  routine.entry = kernel_.code.size();
  for (const ptx::Statement& statement : function_.body) {
    statement_ = &statement;
    mayFollowProduct_ |= statement.kind == ptx::Statement::Kind::Label;
    if (statement.kind == ptx::Statement::Kind::Label)
      labels_[statement.index] = kernel_.code.size();
    else if (statement.kind == ptx::Statement::Kind::Instruction)
      decodeStatement();
    frame_.finishStatement();
  }
  guard_ = constant(AllLanes);
  decodeReturn(*this);
  routine.rowCount = frame_.rowCount();
  routine.layout = std::make_shared<FrameLayout>(std::move(frame_));
}

void Decoder::decodeStatement() {
  guard_ = constant(AllLanes);
  if (statement_->guard != ptx::NoIndex) {
    guard_ = frame_.valueOf(ptx::Operand::reg(ptx::RegClass::Pred, statement_->guard));
    guard_.negated = statement_->guardNegated;
  }
  awaitUncommittedProducts();
  try {
    if (llvm::none_of(Families, [&](auto decodeFamily) { return decodeFamily(*this); }))
      unsupported("ferry cannot run '" + llvm::StringRef(variant().text()) + "'");
  } catch (Fault& fault) {
    emit([message = llvm::StringRef(fault.message).copy(kernel_.closures)](Warp&, Mask) {
      fail(Fault::Kind::Unsupported, message);
    });
    fault.place = {static_cast<uint32_t>(kernel_.code.size() - 1)};
    if (fault.kind != Fault::Kind::Unsupported)
      throw;
  }
}

/// Triton adds to an accumulator straight after a wgmma, and leaves it to ptxas to put in the commit and the wait.
void Decoder::awaitUncommittedProducts() {
  if (op() == Op::wgmma_mma_async) {
    mayFollowProduct_ = true;
  } else if (mayFollowProduct_ && frame_.hasAccumulators() &&
             llvm::any_of(function_.operandsOf(*statement_),
                          [&](const ptx::Operand& operand) { return isAccumulator(operand); })) {
    emit([](Warp& warp, Mask) { warp.cluster.async.waitIfUncommitted(warp.warpgroupLeader(), Unit::Wgmma); });
    mayFollowProduct_ = statement_->guard != ptx::NoIndex;
  }
}

std::optional<uint32_t> Decoder::usedBytes() const {
  if (statement_ == function_.body.data() || statement_[-1].kind != ptx::Statement::Kind::Pragma)
    return std::nullopt;
  llvm::StringRef text = program_.module().pragmas[statement_[-1].index];
  uint32_t mask = 0;
  return text.consume_front("used_bytes_mask") && !text.trim().getAsInteger(0, mask) ? std::optional(mask)
                                                                                     : std::nullopt;
}

void Decoder::append(Instruction instruction) {
  kernel_.code.push_back(instruction);
  kernel_.origins.push_back(
      {functionIndex_, statement_ ? static_cast<uint32_t>(statement_ - function_.body.data()) : ptx::NoIndex});
}

void Decoder::emitNothing() {
  emit([](Warp&, Mask) {});
}

void Decoder::convergeWarp() {
  emit([](Warp& warp, Mask active) { return active == warp.live() ? Step::Next : Step::Retry; });
}

Space Decoder::space(FieldName name, Role of) const {
  switch (get(name)) {
  case Mod::global: return Space::Global;
  case Mod::shared:
  case Mod::shared_cta: return Space::Shared;
  case Mod::shared_cluster: return Space::SharedCluster;
  case Mod::const_: return Space::Const;
  case Mod::param_entry: return Space::Param;
  case Mod::local:
  case Mod::param_func: return Space::Local;
  case Mod::param: {
    // The parameters of functions, and the arguments of calls, are on the stack.
    const ptx::Operand& address = operand(of);
    const bool isArgument =
        address.kind == Kind::Variable && !llvm::is_contained(function_.signature.parameters, address.index);
    return function_.isKernel && !isArgument ? Space::Param : Space::Local;
  }
  default: return Space::Generic;
  }
}

const ptx::Operand& Decoder::operand(Role role) const {
  const std::optional<unsigned> index = variant().find(role);
  return index ? function_.operandsOf(*statement_)[*index] : NoOperand;
}

Value Decoder::constant(uint64_t bits) {
  const auto [entry, isNew] = constantRows_.try_emplace(bits, kernel_.constants.size());
  if (isNew) {
    kernel_.constants.emplace_back().fill(bits);
    kernel_.constants.emplace_back().fill(bits >> 32);
  }
  return {entry->second, 2, true};
}

Value Decoder::value(Role role) {
  const std::optional<unsigned> index = variant().find(role);
  return index ? valueIn(variant().slots()[*index], operand(role)) : constant(0);
}

llvm::ArrayRef<Value> Decoder::values(Role role) {
  llvm::SmallVector<Value, 16> all;
  if (given(role))
    for (const ptx::Operand& element : function_.elementsOf(operand(role)))
      all.push_back(valueIn(variant().slots()[*variant().find(role)], element));
  return keep(all);
}

Value Decoder::result() { return value(variant().slots().front().role); }

llvm::SmallVector<Value, 4> Decoder::inputs() {
  llvm::SmallVector<Value, 4> all;
  for (auto [slot, given] : llvm::zip_equal(variant().slots(), function_.operandsOf(*statement_)))
    if (given && !slot.is(isa::Slot::Output) && !slot.is(isa::Slot::Selector))
      all.push_back(valueIn(slot, given));
  return all;
}

Value Decoder::valueIn(const isa::Slot& slot, const ptx::Operand& operand) {
  if (!operand)
    return slot.is(isa::Slot::Output) ? Routine::Sink : constant(0);
  return value(operand, variant().typeOf(slot));
}

Value Decoder::value(const ptx::Operand& operand, Mod type) {
  const unsigned bits = type == Mod::None ? 0 : isa::bitsOf(type);
  switch (operand.kind) {
  case Kind::Sink: return Routine::Sink;
  case Kind::Special: return decodeSpecial(*this, static_cast<isa::Special>(operand.index));
  case Kind::Immediate:
    if (bits > 64)
      unsupported("a constant of 128 bits");
    if (type == Mod::pred)
      return constant(operand.value != 0 ? AllLanes : 0);
    return constant(operand.value & llvm::maskTrailingOnes<uint64_t>(bits == 0 ? 64 : bits));
  case Kind::Register:
    if (const unsigned held = bitsOf(operand.regClass); held < bits || (bits != 0 && (held == 1) != (bits == 1)))
      fail(Fault::Kind::Invalid, (held == 1 ? "a predicate" : "a register of " + std::to_string(held) + " bits") +
                                     " cannot be a ." + llvm::StringRef(info(type).name) + " operand");
    if (operand.value == 0)
      return frame_.valueOf(operand);
    break;
  default: break;
  }

  if (bits > 64)
    fail(Fault::Kind::Invalid, "an operand of 128 bits must be a register");
  const Address address = addressOf(operand);
  if (address.base.isConstant)
    return constant(address.offset);
  const Value sum = temporary(2);
  emitVectorised([=](Warp& warp, Mask active) { warp.write(sum, warp.read(address), active); });
  return sum;
}

Address Decoder::address(Role role) { return addressOf(operand(role)); }

Address Decoder::addressOf(const ptx::Operand& operand) {
  const auto offset = static_cast<uint64_t>(operand.value);
  if (operand.kind == Kind::Immediate)
    return {constant(0), offset};
  if (operand.kind == Kind::Register && operand.regClass != ptx::RegClass::Pred)
    return {frame_.valueOf(operand), offset};
  if (operand.kind == Kind::Function)
    return {constant(0), *program_.addressOf(operand)};
  if (operand.kind != Kind::Variable)
    fail(Fault::Kind::Invalid, "an operand of '" + llvm::StringRef(variant().text()) + "' is of the wrong kind");

  const ptx::Variable& variable = program_.module().variables[operand.index];
  if (const auto placed = offsets_.find(operand.index); placed != offsets_.end()) {
    const bool ofKernel = function_.isKernel && llvm::is_contained(function_.signature.parameters, operand.index);
    const Value base = variable.space == Mod::shared ? Routine::SharedBase
                       : ofKernel                    ? constant(0)
                                                     : Routine::StackBase;
    return {base, placed->second + offset};
  }
  const std::optional<uint64_t> address = program_.addressOf(operand);
  if (!address)
    unsupported("'" + variable.name + "' is defined in another module");
  return {constant(0), *address + offset};
}

StackSlot Decoder::stackSlot(uint32_t variable) const {
  return {static_cast<uint32_t>(offsets_.lookup(variable)),
          static_cast<uint32_t>(sizeOf(program_.module().variables[variable]))};
}

bool Decoder::isAccumulator(const ptx::Operand& operand) const {
  return llvm::any_of(function_.elementsOf(operand), [&](const ptx::Operand& element) {
    return element.kind == Kind::Register && frame_.isAccumulator(element);
  });
}

} // namespace ferry::sim

#include "sim/idle_registers.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::sim {
namespace {

using isa::Op;

/// Whether it does nothing with its inputs but compute registers from them.
bool isPure(const isa::Variant& variant) {
  return !variant.has(isa::Mod::cc) &&
         llvm::is_contained({Op::mov, Op::add, Op::sub, Op::mul, Op::mad, Op::fma, Op::min, Op::max, Op::and_, Op::or_,
                             Op::xor_, Op::shl, Op::shr, Op::cvt, Op::setp, Op::selp, Op::nanosleep},
                            variant.op());
}

/// `visit(operand, isOutput)`
template <typename Visit>
void forEachRegister(const ptx::Function& function, const ptx::Statement& statement, Visit visitRegister) {
  if (statement.guard != ptx::NoIndex)
    visitRegister(ptx::Operand::reg(ptx::RegClass::Pred, statement.guard), false);
  for (auto [slot, operand] : llvm::zip_equal(statement.variant->slots(), function.operandsOf(statement)))
    for (const ptx::Operand& element : function.elementsOf(operand))
      if (element.kind == ptx::Operand::Kind::Register)
        visitRegister(element, slot.is(isa::Slot::Output));
}

} // namespace

uint64_t IdleRegisters::sample(const ptx::Module& module, const Kernel& kernel) {
  ran_.resize(kernel.code.size());
  if (const size_t count = ran_.count(); std::exchange(ranCount_, count) != count) {
    findRoles(module, kernel);
    ++epoch_;
  }
  // Ever more rarely, forget what has run, since the code before the loop may have used its counter.
  if (!std::has_single_bit(++samples_))
    return epoch_;
  ran_.reset();
  ranCount_ = 0;
  return epoch_++;
}

void IdleRegisters::findRoles(const ptx::Module& module, const Kernel& kernel) {
  llvm::DenseMap<Register, llvm::SmallVector<Register, 2>> sources;
  std::vector<std::pair<const Routine*, Register>> needed;
  roles_.clear();
  for (const unsigned pc : ran_.set_bits()) {
    const Origin origin = kernel.origins[pc];
    const ptx::Function& function = module.functions[origin.function];
    if (origin.statement == ptx::NoIndex || function.body[origin.statement].kind != ptx::Statement::Kind::Instruction)
      continue;
    const ptx::Statement& statement = function.body[origin.statement];
    const Routine* routine = kernel.routines[origin.function].get();
    llvm::SmallVector<Register> inputs;
    llvm::SmallVector<Register> outputs;
    forEachRegister(function, statement, [&](const ptx::Operand& operand, bool isOutput) {
      if (isPure(*statement.variant))
        (isOutput ? outputs : inputs).push_back(routine->layout->find(operand));
      else
        needed.emplace_back(routine, routine->layout->find(operand));
    });
    for (const Register output : outputs) {
      roles_[routine].idle.insert(output);
      llvm::append_range(sources[output], inputs);
    }
  }
  while (!needed.empty()) {
    const auto [routine, reg] = needed.back();
    needed.pop_back();
    if (!roles_[routine].needed.insert(reg).second)
      continue;
    roles_[routine].idle.erase(reg);
    for (const Register source : sources[reg])
      needed.emplace_back(routine, source);
  }
}

llvm::BitVector IdleRegisters::rowsOf(const Kernel& kernel, const Warp& warp, const Frame& frame) const {
  llvm::BitVector rows(frame.rows.size());
  const auto found = roles_.find(frame.routine);
  if (found == roles_.end())
    return rows;
  const auto mark = [&](Register reg, bool isIdle) {
    for (unsigned row = 0; reg->value && row < std::max<unsigned>(reg->value->rows, 1); ++row)
      rows[reg->value->row + row] = isIdle;
  };
  for (const Register reg : found->second.idle)
    mark(reg, true);

  // Short-lived registers share rows, so it matters where the threads stand.
  const auto keepLiveAt = [&](uint32_t pc) {
    const uint32_t statement = kernel.origins[pc].statement;
    for (const Register reg : found->second.needed)
      if (reg->firstUse < statement && statement <= reg->lastUse)
        mark(reg, false);
  };
  for (const Path& path : warp.paths())
    if (path.frame == &frame)
      keepLiveAt(path.pc);
  for (const Frame* callee : frame.callees)
    keepLiveAt(callee->callSite);
  return rows;
}

} // namespace ferry::sim

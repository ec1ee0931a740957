// Triton advances a tile of pointers through a loop, so a loop has dozens of phis that all take the same step. Each
// costs two registers and two additions. With one phi for what they have in common, each is that plus a 32-bit index
// that does not change: one register and one instruction, or nothing at all if the index is a constant.
//
// The arithmetic wraps, and no flag is kept, so the values are exactly the same.
#include "prepare/lower/expand.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/PatternMatch.h>

namespace ferry::prepare {
namespace {

using llvm::GetElementPtrInst;
using llvm::Value;
namespace pm = llvm::PatternMatch;

constexpr size_t MaxTerms = 8;
/// More of them cost more instructions than a phi does.
constexpr ptrdiff_t MaxVariableTerms = 2;

/// What one GEP or one addition adds.
struct Term {
  llvm::Type* unit; ///< Null for an integer.
  Value* count;

  bool operator==(const Term&) const = default;
  Value* addTo(Builder& b, Value* base) const {
    return unit != nullptr ? b.CreateGEP(unit, base, count) : b.CreateAdd(base, count);
  }
};

/// Splits `value` into a base and a term.
std::optional<Term> peel(Value*& value) {
  if (auto* gep = llvm::dyn_cast<GetElementPtrInst>(value); gep != nullptr && gep->getNumIndices() == 1) {
    value = gep->getPointerOperand();
    return Term{gep->getSourceElementType(), gep->getOperand(1)};
  }
  Value* base = nullptr;
  Value* count = nullptr;
  if (!pm::match(value, pm::m_AddLike(pm::m_Value(base), pm::m_Value(count))))
    return std::nullopt;
  value = base;
  return Term{nullptr, count};
}

struct Walker {
  llvm::PHINode* phi;
  llvm::Instruction* next;
  llvm::SmallVector<Term, 2> start; ///< Added to the group's root, last first.
};

/// The root of the starts, the step, and the block where that is taken.
using Key = std::tuple<Value*, llvm::Type*, Value*, llvm::BasicBlock*>;

/// Integers are worth sharing only if they start a constant apart.
Value* findRoot(Value* start, llvm::SmallVectorImpl<Term>& terms) {
  if (llvm::isa<llvm::ConstantInt>(start)) {
    terms.push_back({nullptr, start});
    return llvm::Constant::getNullValue(start->getType());
  }
  for (Value* base = start; terms.size() < MaxTerms; start = base) {
    const std::optional<Term> term = peel(base);
    if (!term || (term->unit == nullptr && !llvm::isa<llvm::ConstantInt>(term->count)))
      break;
    terms.push_back(*term);
  }
  return start;
}

bool isCarried(const Value* value, const llvm::BasicBlock& header) {
  const auto isPhi = [&](const Value* other) {
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(other);
    return phi != nullptr && phi->getParent() == &header;
  };
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
  return instruction != nullptr && (isPhi(instruction) || llvm::any_of(instruction->operands(), isPhi));
}

/// The walkers are in the order of their increments. What replaces their phis goes before `top`.
void share(const Key& key, llvm::MutableArrayRef<Walker> group, llvm::BasicBlock& entry, llvm::BasicBlock& latch,
           llvm::Instruction& top) {
  auto [root, unit, step, block] = key;
  llvm::SmallVector<Term, 2> common;
  for (const Term& term : llvm::to_vector(llvm::reverse(group.front().start)))
    if (llvm::all_of(group, [&](const Walker& walker) { return llvm::is_contained(walker.start, term); })) {
      common.push_back(term);
      for (Walker& walker : group)
        walker.start.erase(llvm::find(walker.start, term));
    }
  const auto isVariable = [](const Term& term) { return !llvm::isa<llvm::Constant>(term.count); };
  if (llvm::any_of(group,
                   [&](const Walker& walker) { return llvm::count_if(walker.start, isVariable) > MaxVariableTerms; }))
    return;

  llvm::BasicBlock& header = *group.front().phi->getParent();
  llvm::IRBuilder<> b(entry.getTerminator());
  for (const Term& term : common)
    root = term.addTo(b, root);
  b.SetInsertPoint(&header, header.begin());
  llvm::PHINode* shared = b.CreatePHI(root->getType(), 2);
  b.SetInsertPoint(group.front().next);
  Value* advanced = Term{unit, step}.addTo(b, shared);
  shared->addIncoming(root, &entry);
  shared->addIncoming(advanced, &latch);

  for (const Walker& walker : group) {
    const auto replace = [&](llvm::Instruction* old, Value* base, llvm::BasicBlock::iterator place) {
      b.SetInsertPoint(place);
      for (const Term& term : llvm::reverse(walker.start))
        base = old->use_empty() ? base : term.addTo(b, base);
      old->replaceAllUsesWith(base);
      old->eraseFromParent();
    };
    walker.phi->setIncomingValueForBlock(&latch, walker.phi->getIncomingValueForBlock(&entry));
    replace(walker.next, advanced, walker.next->getIterator());
    replace(walker.phi, shared, top.getIterator());
  }
}

} // namespace

void shareSteps(llvm::BasicBlock& header, llvm::BasicBlock& entry, llvm::BasicBlock& latch) {
  llvm::MapVector<Key, llvm::SmallVector<Walker, 1>> groups;
  for (llvm::PHINode& phi : header.phis()) {
    if (!phi.getType()->isIntOrPtrTy())
      continue;
    Value* base = phi.getIncomingValueForBlock(&latch);
    auto* next = llvm::dyn_cast<llvm::Instruction>(base);
    const std::optional<Term> step = peel(base);
    // A step that is itself carried by the loop might be replaced before its group is.
    if (!step || base != &phi || next == nullptr || isCarried(step->count, header))
      continue;
    Walker walker{&phi, next};
    Value* root = findRoot(phi.getIncomingValueForBlock(&entry), walker.start);
    groups[{root, step->unit, step->count, next->getParent()}].push_back(std::move(walker));
  }
  groups.remove_if([](const auto& group) { return group.second.size() == 1; });
  if (groups.empty())
    return;

  // Places are found before anything changes: each change would make LLVM walk the block again.
  for (auto& group : llvm::make_second_range(groups))
    llvm::sort(group, [](const Walker& a, const Walker& b) { return a.next != b.next && a.next->comesBefore(b.next); });
  llvm::Instruction* top =
      new llvm::FreezeInst(llvm::ConstantInt::getTrue(header.getContext()), "", header.getFirstInsertionPt());
  top->setDebugLoc(top->getNextNode()->getDebugLoc());
  for (auto& [key, group] : groups)
    share(key, group, entry, latch, *top);
  top->eraseFromParent();
}

} // namespace ferry::prepare

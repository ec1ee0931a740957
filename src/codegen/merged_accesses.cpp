// One walk over each block keeps groups of accesses that differ only by a constant offset. A group is closed as soon
// as something comes that its members could not be moved across, and is then cut into aligned runs.
#include "codegen/merged_accesses.h"

#include "codegen/error.h"
#include "codegen/linear_sum.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ferry::codegen {
namespace {

using llvm::Instruction;
using llvm::Value;

/// These bound the work for each access.
constexpr size_t MaxOpenGroups = 16;
constexpr size_t MaxGroupSize = 128;

/// An address without its constant offset.
struct Base {
  const Value* root;
  llvm::SmallVector<LinearSum::Term, 4> terms;
  unsigned space;
  bool isInvariant;

  bool operator==(const Base&) const = default;
};

struct Access {
  const Instruction* instruction;
  int64_t begin;
  int64_t end;
  llvm::Align alignment;
};

struct Group {
  Base base;
  bool stores;
  llvm::SmallVector<Access, 8> members;
  /// For loads: the offsets that stores may write after the first member, and that new members must avoid.
  int64_t writtenBegin = std::numeric_limits<int64_t>::max();
  int64_t writtenEnd = std::numeric_limits<int64_t>::min();

  bool touches(const Access& access) const {
    return llvm::any_of(members,
                        [&](const Access& member) { return member.begin < access.end && access.begin < member.end; });
  }
};

bool mayOverlap(const Base& a, const Base& b) {
  const auto memoryOf = [](unsigned space) { return space == SharedCluster ? unsigned{Shared} : space; };
  if (a.isInvariant || b.isInvariant ||
      (a.space != Generic && b.space != Generic && memoryOf(a.space) != memoryOf(b.space)))
    return false;
  const Value* first = llvm::getUnderlyingObject(a.root);
  const Value* second = llvm::getUnderlyingObject(b.root);
  // All arrays of dynamic shared memory start at one address.
  const auto isDistinct = [](const Value* object) {
    const auto* global = llvm::dyn_cast<llvm::GlobalValue>(object);
    return llvm::isIdentifiedObject(object) && (global == nullptr || !global->isDeclaration());
  };
  const auto excludes = [](const Value* own, const Value* other) {
    return llvm::isIdentifiedFunctionLocal(own) && llvm::isa<llvm::Argument>(other);
  };
  return first == second ||
         !((isDistinct(first) && isDistinct(second)) || excludes(first, second) || excludes(second, first));
}

/// The size of a plain load or store whose bits fill whole bytes, or 0.
uint64_t plainSize(const Instruction& instruction, const llvm::DataLayout& dataLayout) {
  if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) || instruction.isVolatile() || instruction.isAtomic())
    return 0;
  llvm::Type* type = llvm::getLoadStoreType(&instruction);
  const llvm::Type* element = type->getScalarType();
  if (type->isScalableTy() || !(element->isIntOrPtrTy() || element->isFloatingPointTy()))
    return 0;
  const uint64_t bits = dataLayout.getTypeSizeInBits(type);
  return bits % 8 == 0 ? bits / 8 : 0;
}

} // namespace

bool isInvariant(const llvm::LoadInst& load) {
  if (load.hasMetadata(llvm::LLVMContext::MD_invariant_load))
    return true;
  llvm::SmallVector<const Value*, 4> objects;
  llvm::getUnderlyingObjects(load.getPointerOperand(), objects);
  return llvm::all_of(objects, [](const Value* object) {
    if (const auto* argument = llvm::dyn_cast<llvm::Argument>(object))
      return isKernel(*argument->getParent()) && argument->hasNoAliasAttr() && argument->onlyReadsMemory();
    const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object);
    return global != nullptr && global->isConstant();
  });
}

class MergedAccesses::Planner {
public:
  Planner(MergedAccesses& result, const llvm::DataLayout& dataLayout, const PointerSpaces& spaces, bool has256BitAccess)
      : result_(result), dataLayout_(dataLayout), spaces_(spaces), has256BitAccess_(has256BitAccess) {}

  void plan(const llvm::BasicBlock& block) {
    for (const Instruction& instruction : block) {
      if (const uint64_t size = plainSize(instruction, dataLayout_); size != 0)
        add(instruction, size);
      else if (!groups_.empty() && isBarrier(instruction))
        closeIf([](const Group&) { return true; });
    }
    closeIf([](const Group&) { return true; });
  }

private:
  static bool isBarrier(const Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call != nullptr && call->isInlineAsm() &&
        llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->hasSideEffects())
      return true;
    return (instruction.mayReadFromMemory() || instruction.mayHaveSideEffects()) &&
           !llvm::isa<llvm::AssumeInst>(instruction);
  }

  uint64_t widestAccess(unsigned space) const { return has256BitAccess_ && space == Global ? 32 : 16; }

  std::pair<Base, Access> describe(const Instruction& instruction, uint64_t size) const {
    const Value* root = llvm::getLoadStorePointerOperand(&instruction);
    const unsigned space = spaces_.of(root);
    const unsigned bits = dataLayout_.getPointerSizeInBits(space);
    LinearSum sum(bits, LinearSum::Split::Always);
    root = sum.addPointer(root, dataLayout_);
    llvm::sort(sum.terms);

    uint64_t strides = sum.offset;
    for (const LinearSum::Term& term : sum.terms)
      strides |= term.scale;
    const llvm::Align alignment = std::max(llvm::getLoadStoreAlignment(&instruction),
                                           llvm::commonAlignment(root->getPointerAlignment(dataLayout_), strides));
    const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    const bool invariant =
        load != nullptr && (space == Param || space == Const || (space == Global && isInvariant(*load)));
    // Offsets that far apart never share a run, and the sums below cannot overflow.
    const int64_t begin = llvm::SignExtend64(sum.offset, std::min(bits, 62U));
    return {{root, std::move(sum.terms), space, invariant},
            {&instruction, begin, begin + static_cast<int64_t>(size), alignment}};
  }

  void add(const Instruction& instruction, uint64_t size) {
    const bool stores = llvm::isa<llvm::StoreInst>(instruction);
    if (groups_.empty() && size >= widestAccess(spaces_.of(llvm::getLoadStorePointerOperand(&instruction))))
      return;
    const std::pair<Base, Access> description = describe(instruction, size);
    const Base& base = description.first;
    const Access& access = description.second;
    closeIf([&](const Group& group) {
      if (group.base != base)
        return (stores || group.stores) && mayOverlap(group.base, base);
      if (group.stores == stores && group.members.size() == MaxGroupSize)
        return true;
      if (group.stores)
        return group.touches(access);
      return !stores && group.writtenBegin < access.end && access.begin < group.writtenEnd;
    });

    auto* own =
        llvm::find_if(groups_, [&](const Group& group) { return group.stores == stores && group.base == base; });
    if (own == groups_.end()) {
      if (groups_.size() == MaxOpenGroups)
        closeIf([first = groups_.begin()](const Group& group) { return &group == first; });
      own = &groups_.emplace_back(Group{base, stores});
    }
    own->members.push_back(access);

    // The earlier stores of the group may sink to here.
    for (Group& loads : groups_)
      if (stores && !loads.stores && loads.base == base)
        for (const Access& member : own->members) {
          loads.writtenBegin = std::min(loads.writtenBegin, member.begin);
          loads.writtenEnd = std::max(loads.writtenEnd, member.end);
        }
  }

  template <typename Predicate>
  void closeIf(Predicate mustClose) {
    llvm::erase_if(groups_, [&](Group& group) {
      const bool closes = mustClose(group);
      if (closes && group.members.size() > 1)
        cutIntoRuns(group);
      return closes;
    });
  }

  void cutIntoRuns(Group& group) {
    llvm::MutableArrayRef<Access> members = group.members;
    const Access anchor =
        *std::ranges::max_element(members, {}, [](const Access& access) { return access.alignment.value(); });
    std::ranges::sort(members, [](const Access& a, const Access& b) {
      return a.begin != b.begin ? a.begin < b.begin
                                : a.instruction != b.instruction && a.instruction->comesBefore(b.instruction);
    });
    while (!members.empty()) {
      const Access& head = members.front();
      const llvm::Align alignment =
          std::max(head.alignment, llvm::commonAlignment(anchor.alignment, head.begin - anchor.begin));
      const int64_t limit =
          head.begin + static_cast<int64_t>(std::min(alignment.value(), widestAccess(group.base.space)));
      size_t count = 1;
      while (count < members.size() && members[count].begin == members[count - 1].end && members[count].end <= limit)
        ++count;
      if (count > 1) {
        Run& run = result_.runs_.emplace_back(Run{.alignment = alignment});
        for (const Access& member : members.take_front(count)) {
          result_.members_[member.instruction] = {&run, static_cast<unsigned>(run.members.size()),
                                                  member.begin - head.begin};
          run.members.push_back(member.instruction);
        }
      }
      members = members.drop_front(count);
    }
  }

  MergedAccesses& result_;
  const llvm::DataLayout& dataLayout_;
  const PointerSpaces& spaces_;
  bool has256BitAccess_;
  llvm::SmallVector<Group, 4> groups_;
};

void MergedAccesses::plan(llvm::ArrayRef<const llvm::BasicBlock*> blocks, const PointerSpaces& spaces,
                          bool has256BitAccess) {
  Planner planner(*this, blocks.front()->getDataLayout(), spaces, has256BitAccess);
  try {
    for (const llvm::BasicBlock* block : blocks)
      planner.plan(*block);
  } catch (const CompileError&) { // NOLINT(bugprone-empty-catch): selection reports the address, on its own line.
  }
}

} // namespace ferry::codegen

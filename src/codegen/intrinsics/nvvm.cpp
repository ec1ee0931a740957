// Emits a call of an intrinsic through its binding.
#include "codegen/intrinsics/nvvm.h"

#include "codegen/intrinsics/family.h"
#include "codegen/linear_sum.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/KnownBits.h>

namespace ferry::codegen {
namespace {

using isa::FieldName;
using isa::Slot;
using llvm::StringRef;

std::span<const Mod> choicesOf(const isa::Form& form, FieldName name) {
  const auto field = std::ranges::find(form.fields, name, &isa::Field::name);
  return field != form.fields.end() ? field->choices : std::span<const Mod>();
}

/// `mnemonic` with the modifier for `space`, or as it is if the instruction reaches that space only generically.
isa::Mnemonic inSpace(isa::VariantPool& variants, const isa::Mnemonic& mnemonic, unsigned space) {
  for (const Mod modifier : {spaceModifier(space), when(space == Shared, Mod::shared_cta)}) {
    isa::Mnemonic named = mnemonic;
    if (modifier != Mod::None && named.add(modifier) && llvm::expectedToOptional(variants.intern(named)))
      return named;
  }
  return mnemonic;
}

class CallSelector {
public:
  CallSelector(FunctionSelector& s, const llvm::CallInst& call, const Binding& binding)
      : s_(s), b_(s.builder()), call_(call), binding_(binding), variant_(chooseVariant()),
        operands_(variant_.slots().size()) {}

  Parts run() {
    // A tensor copy's cta_group only says where its mbarrier may be.
    if (variant_.op() != Op::cp_async_bulk_tensor)
      s_.context().ctaGroups.use(s_.source(), variant_.get(FieldName::cta_group));
    for (const Binding::Source& source : binding_.sources)
      if (variant_.takes(variant_.slots()[source.slot]))
        operands_[source.slot] = input(source);
    checkTextureMode();

    if (call_.getType()->isVoidTy()) {
      // An arrival at a remote mbarrier has no state to give.
      if (!operands_.empty() && variant_.slots().front().is(Slot::Output))
        operands_.front() = s_.keep(Scalar::sink());
      b_.emit(variant_, operands_);
      return {};
    }
    const TypeLayout& layout = s_.layoutOf(call_.getType());
    const Parts results = emitWithResults(layout.packedWidths);
    return layout.isPacked() ? s_.keep(regroup(b_, results, layout.widths)) : results;
  }

private:
  const isa::Variant& chooseVariant() {
    isa::Mnemonic mnemonic = binding_.withFlags(
        [&](unsigned index) { return llvm::cast<llvm::ConstantInt>(call_.getArgOperand(index))->getZExtValue(); });
    if (binding_.takesSpace)
      mnemonic = inSpace(b_.output().ptx.variants, mnemonic, s_.spaceOf(call_.getArgOperand(0)));
    return s_.context().output.use(mnemonic);
  }

  /// In the wrong mode, ptxas takes a sampler for the coordinates.
  void checkTextureMode() {
    if (variant_.op() != Op::tex && variant_.op() != Op::tld4)
      return;
    const bool hasSampler = !operands_[*variant_.find(isa::Role::sampler)].empty();
    std::optional<bool>& mode = b_.output().ptx.independentSamplers;
    if (mode.value_or(hasSampler) != hasSampler)
      fail("a module cannot have both unified texture fetches and fetches with a sampler of their own");
    mode = hasSampler;
  }

  Parts input(const Binding::Source& source) {
    const Slot& slot = variant_.slots()[source.slot];
    if (source.argumentCount == 0)
      return s_.keep(Scalar::u32(source.constant));
    const llvm::Value* first = call_.getArgOperand(source.firstArgument);
    checkLowBits(slot, first);
    if (first->getType()->isPointerTy())
      return s_.keep(address(slot, first));
    // Without a sign, or ptxas refuses the mask.
    if (slot.role == isa::Role::events)
      return s_.keep(resize(b_, s_.scalar(first), 32));
    // A sampler may be a variable, but no literal.
    if (slot.role == isa::Role::sampler)
      return s_.keep(b_.inRegister(s_.scalar(first)));
    return slot.isList() ? list(slot, source) : s_.keep(joined(first));
  }

  /// Refuses an address or a size whose low bits are wrong whatever happens at run time. The builder checks constants.
  void checkLowBits(const Slot& slot, const llvm::Value* value) const {
    const llvm::DataLayout& dataLayout = s_.context().dataLayout;
    if (slot.alignment > 1 && value->getType()->isPointerTy()) {
      const auto [remainder, modulus] = patternOf(value, dataLayout);
      const uint64_t step = std::min<uint64_t>(modulus, slot.alignment);
      if (remainder % step != 0)
        refuse(variant_, slot,
               "must be aligned to " + llvm::Twine(slot.alignment) + " bytes, but it is always " +
                   llvm::Twine(remainder % step) + " past a multiple of " + llvm::Twine(step));
    }
    if (slot.multiple > 1 && value->getType()->isIntegerTy() && !llvm::isa<llvm::Constant>(value) &&
        llvm::computeKnownBits(value, dataLayout).countMaxTrailingZeros() < unsigned(std::countr_zero(slot.multiple)))
      refuse(variant_, slot, "must be a multiple of " + llvm::Twine(slot.multiple) + ", but it never is");
  }

  Parts list(const Slot& slot, const Binding::Source& source) {
    const Mod type = variant_.typeOf(slot);
    PartVector elements;
    for (unsigned index = 0; index < source.argumentCount; ++index) {
      const llvm::Value* value = call_.getArgOperand(source.firstArgument + index);
      if (isWholeList(value->getType()))
        llvm::append_range(elements, s_.parts(value));
      else if (value->getType()->isIntegerTy() && type == Mod::f32) // A texture's layer, among float coordinates.
        elements.push_back(b_.inRegister(s_.scalar(value)));
      else
        elements.push_back(joined(value));
    }
    // ptxas takes no list of literals for untyped words.
    if (type == Mod::b32)
      for (Scalar& element : elements)
        element = b_.inRegister(element);
    elements.resize(std::max(variant_.countOf(slot), 1U), elements.back());
    return s_.keep(elements);
  }

  Scalar joined(const llvm::Value* value) {
    const Parts parts = s_.parts(value);
    return parts.size() == 1 ? parts.front() : concat(b_, parts);
  }

  Scalar address(const Slot& slot, const llvm::Value* value) {
    const unsigned declared = value->getType()->getPointerAddressSpace();
    if (slot.shape != isa::Shape::Address)
      return resize(b_, s_.scalar(value), isa::bitsOf(variant_.typeOf(slot)));
    // ptxas 13 fails on a variable here.
    if (variant_.op() == Op::st_bulk && declared == Shared)
      return b_.inRegister(s_.scalar(value));
    if (declared != Generic && !binding_.takesSpace)
      return s_.scalar(value);

    const Pointer pointer = s_.pointer(value);
    checkSpace(slot, pointer.space);
    const Mod space = variant_.get(FieldName::space);
    if (space == Mod::None)
      return s_.addressIn(Generic, pointer);
    return binding_.takesSpace ? pointer.address : s_.addressIn(SharedCluster, pointer);
  }

  /// Refuses a generic address that is known to point where the instruction cannot reach.
  void checkSpace(const Slot& slot, unsigned space) const {
    if (space == Generic)
      return;
    const std::span<const Mod> choices = choicesOf(variant_.form(), FieldName::space);
    const bool isShared = space == Shared || space == SharedCluster;
    const bool needsShared =
        !choices.empty() && llvm::all_of(choices, [](Mod mod) { return info(mod).name.starts_with("shared"); });
    const bool copiesTensor = variant_.get(FieldName::dim) != Mod::None;
    if (needsShared ? isShared : !copiesTensor || (!isShared && space != Local))
      return;
    refuse(variant_, slot,
           llvm::Twine("must be in ") +
               (needsShared ? "shared memory" : "global or constant memory or a grid_constant parameter") +
               ", but it points into " + StringRef(info(spaceModifier(space)).name) + " memory");
  }

  Parts emitWithResults(llvm::ArrayRef<uint8_t> widths) {
    if (llvm::any_of(variant_.slots(), [&](const Slot& slot) { return variant_.typeOf(slot) == Mod::e2m1x2; }))
      return s_.keep(convertThroughByte(widths.front()));
    const bool hasEffect = call_.mayHaveSideEffects();
    if (widths.size() == 1 && !hasEffect && call_.doesNotAccessMemory() && !call_.isConvergent())
      return s_.keep(b_.compute(variant_, llvm::ArrayRef(operands_).drop_front()));

    const llvm::MutableArrayRef<Scalar> results = s_.allocate(widths.size());
    llvm::transform(widths, results.begin(), [&](unsigned bits) { return b_.newRegister(bits); });
    Parts rest = results;
    for (auto [slot, operand] : llvm::zip_equal(variant_.slots(), operands_))
      if (slot.is(Slot::Output)) {
        operand = rest.take_front(std::max(variant_.countOf(slot), 1U));
        rest = rest.drop_front(operand.size());
      }
    b_.emit(variant_, operands_, hasEffect ? Effect::Some : Effect::None);
    return results;
  }

  /// A pair of 4-bit floats must be in a `.b8` register, which nothing else needs; so the conversion declares its own.
  Scalar convertThroughByte(unsigned bits) {
    const std::string convert(variant_.text());
    const bool narrows = variant_.get(FieldName::dtype) == Mod::e2m1x2;
    const std::string pattern = "{ .reg .b8 %pair; " + (narrows ? convert + " %pair, $1, $2; cvt.u16.u8 $0, %pair; }"
                                                                : "cvt.u8.u16 %pair, $1; " + convert + " $0, %pair; }");
    ptx::InlineAsm assembly;
    for (size_t index = 0; index < pattern.size(); ++index) {
      if (pattern[index] == '$')
        assembly.holes.push_back(
            {static_cast<uint32_t>(assembly.text.size()), static_cast<uint32_t>(pattern[++index] - '0')});
      else
        assembly.text += pattern[index];
    }
    const Scalar result = b_.newRegister(bits);
    llvm::SmallVector<ptx::Operand, 3> operands{b_.registerOperand(result)};
    for (const Parts input : llvm::drop_begin(operands_))
      operands.push_back(b_.registerOperand(input.front()));
    std::vector<ptx::InlineAsm>& texts = b_.output().ptx.inlineAsm;
    texts.push_back(std::move(assembly));
    b_.append(ptx::Statement::Kind::InlineAsm, texts.size() - 1, operands, 1, Effect::None);
    return result;
  }

  FunctionSelector& s_;
  Builder& b_;
  const llvm::CallInst& call_;
  const Binding& binding_;
  const isa::Variant& variant_;
  llvm::SmallVector<Parts, 12> operands_; ///< By slot.
};

} // namespace

Parts selectNvvmIntrinsic(FunctionSelector& s, const llvm::CallInst& call) {
  const llvm::Function& intrinsic = *call.getCalledFunction();
  ModuleContext& context = s.context();
  auto known = context.bindings.find(&intrinsic);
  if (known == context.bindings.end())
    known = context.bindings.emplace(&intrinsic, bind(intrinsic, context.output.ptx.variants)).first;
  const Binding& binding = known->second;
  return binding.family->select != nullptr ? binding.family->select(s, call) : CallSelector(s, call, binding).run();
}

} // namespace ferry::codegen

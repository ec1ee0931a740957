#include "codegen/intrinsics/binding.h"

#include "codegen/error.h"
#include "codegen/intrinsics/family.h"
#include "codegen/type_layout.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Intrinsics.h>

namespace ferry::codegen {
namespace {

using isa::Slot;
using llvm::StringRef;

bool isPunctuation(char c) { return c == '.' || c == '_' || c == ':'; }

/// How many characters of `text` spell `word`, apart from case and the kind of punctuation; 0 if it starts otherwise.
size_t spelledLength(StringRef text, StringRef word) {
  size_t length = 0;
  for (size_t index = 0; index < word.size(); ++index) {
    if (length == text.size())
      return 0;
    if (!isPunctuation(word[index])) {
      if (llvm::toLower(text[length++]) != llvm::toLower(word[index]))
        return 0;
    } else if (!isPunctuation(word[index - 1])) {
      if (!isPunctuation(text[length]))
        return 0;
      length = std::min(text.find_if_not(isPunctuation, length), text.size());
    }
  }
  return length == text.size() || isPunctuation(text[length]) ? length : 0;
}

/// The candidate that spells the longest start of a text; the first, among equals.
template <typename T>
struct Longest {
  void offer(StringRef text, StringRef word, T candidate) {
    if (const size_t spelled = spelledLength(text, word); spelled > length) {
      length = spelled;
      best = candidate;
    }
  }

  size_t length = 0;
  T best{};
};

StringRef after(StringRef text, size_t length) { return text.drop_front(length).drop_while(isPunctuation); }

/// Calls `visit(from, to)` for each `from=to` of a list that begins with `initial`.
template <typename Visit>
void forEntries(StringRef entries, char initial, Visit visit) {
  for (StringRef entry; !entries.empty();) {
    std::tie(entry, entries) = entries.split(' ');
    if (entry.starts_with(initial))
      std::apply(visit, entry.split('='));
  }
}

/// A name cut at the stem of its family.
struct Stem {
  const Family* family = nullptr;
  size_t length = 0;
  StringRef replacement;
  StringRef middle; ///< What the star stands for.
  StringRef rest;
};

void offerStems(Stem& best, StringRef name, const Family& family) {
  forEntries(family.stems.text, name.front(), [&](StringRef stem, StringRef replacement) {
    const auto [beforeStar, tail] = stem.split('*');
    const size_t length = spelledLength(name, beforeStar.rtrim('.'));
    if (length == 0 || length + tail.size() <= best.length || !name.contains(tail))
      return;
    const auto [middle, rest] = name.drop_front(length).split(tail);
    best = {&family, length + tail.size(), replacement, after(middle, 0), replacement.empty() ? name : after(rest, 0)};
  });
}

Stem findStem(StringRef name) {
  Stem best;
  for (const auto* topic :
       {&threadFamilies, &arithmeticFamilies, &copyFamilies, &memoryFamilies, &matrixFamilies, &textureFamilies})
    for (const Family& family : *topic)
      if (family.stems.mayHave(name))
        offerStems(best, name, family);
  return best;
}

Mod packedFloatType(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  if (vector != nullptr && vector->getNumElements() != 2)
    return Mod::None;
  const bool isPair = vector != nullptr;
  switch (type->getScalarType()->getTypeID()) {
  case llvm::Type::HalfTyID: return isPair ? Mod::f16x2 : Mod::f16;
  case llvm::Type::BFloatTyID: return isPair ? Mod::bf16x2 : Mod::bf16;
  case llvm::Type::FloatTyID: return when(!isPair, Mod::f32);
  case llvm::Type::DoubleTyID: return when(!isPair, Mod::f64);
  default: return Mod::None;
  }
}

class Binder {
public:
  explicit Binder(const llvm::Function& intrinsic) : intrinsic_(intrinsic), type_(*intrinsic.getFunctionType()) {}

  Binding run(isa::VariantPool& variants) {
    const Stem stem = findStem(shortName(intrinsic_));
    binding_.family = stem.family;
    if (binding_.family == nullptr)
      refuse("ferry does not know it");
    const Family& family = *binding_.family;
    if (!family.refusal.empty())
      refuse(family.refusal);
    if (family.select != nullptr)
      return binding_;

    read(stem.replacement);
    read(stem.middle, family.words);
    read(stem.rest, family.words);
    read(family.implied);
    placeArguments(sampleVariant(variants));
    return binding_;
  }

private:
  /// What a family says of one operand.
  struct Mention {
    StringRef role;
    char kind; ///< '=', '*' or 0.
    uint8_t number;
  };

  [[noreturn]] void refuse(const llvm::Twine& reason) const {
    fail("cannot compile '" + intrinsic_.getName() + "': " + reason);
  }

  void read(StringRef text, StringRef words = {}) {
    while (!text.empty())
      text = after(text, text.front() == '+' || text.front() == '$' ? readDirective(text.split('.').first)
                         : hasOpcode_                               ? readModifier(text, words)
                                                                    : readOpcode(text));
  }

  size_t readOpcode(StringRef text) {
    Longest<Op> op;
    for (auto [index, info] : llvm::enumerate(isa::table::opcodes))
      if (info.name.front() == text.front())
        op.offer(text, info.name, static_cast<Op>(index));
    if (op.length == 0)
      refuse("PTX has no such instruction");
    binding_.mnemonic.op = op.best;
    hasOpcode_ = true;
    return op.length;
  }

  size_t readModifier(StringRef text, StringRef words) {
    Longest<StringRef> word;
    forEntries(words, text.front(), [&](StringRef from, StringRef to) { word.offer(text, from, to); });
    Longest<Mod> mod{.length = word.length};
    for (const isa::Form& form : formsOf(binding_.mnemonic.op))
      for (const isa::Field& field : form.fields)
        for (const Mod choice : field.choices)
          mod.offer(text, info(choice).name, choice);
    if (mod.best != Mod::None)
      binding_.mnemonic.add(mod.best);
    else if (word.length != 0)
      read(word.best);
    else
      refuse("'" + StringRef(info(binding_.mnemonic.op).name) + "' has no '." + text.split('.').first + "' in PTX");
    return mod.length;
  }

  size_t readDirective(StringRef directive) {
    if (directive.front() == '+') {
      const size_t end = std::min(directive.find_first_of("=*"), directive.size());
      Mention mention{directive.slice(1, end), end < directive.size() ? directive[end] : '\0', 0};
      directive.substr(end + 1).getAsInteger(10, mention.number);
      mentions_.push_back(mention);
    } else if (directive == "$space") {
      binding_.takesSpace = true;
    } else if (directive == "$address") {
      llvm::Type* pointer = type_.getReturnType()->isPointerTy() ? type_.getReturnType() : type_.getParamType(0);
      binding_.mnemonic.add(intType(intrinsic_.getDataLayout().getPointerTypeSizeInBits(pointer), false));
    } else {
      binding_.mnemonic.add(overloadedType(directive));
    }
    return directive.size();
  }

  Mod overloadedType(StringRef directive) const {
    const llvm::Type* type = type_.getParamType(type_.getParamType(0)->isPointerTy() ? 1 : 0);
    Mod mod = packedFloatType(type);
    if (type->isIntegerTy(16) || type->isIntegerTy(32) || type->isIntegerTy(64)) {
      const unsigned bits = type->getIntegerBitWidth();
      mod = directive == "$bits" || bits == 16 ? bitType(bits) : intType(bits, directive == "$signed");
    }
    if (mod == Mod::None)
      refuse("PTX has no such instruction for the type " + spell(type));
    return mod;
  }

  /// A variant that shows the operands. With every flag at 1, it has all those that flags can switch on.
  const isa::Variant& sampleVariant(isa::VariantPool& variants) {
    for (const StringRef argument : llvm::split(binding_.family->arguments, ' '))
      if (argument.contains('|'))
        binding_.flags.push_back({0, argument});
    llvm::Expected<const isa::Variant*> variant = variants.intern(binding_.withFlags([](unsigned) { return 1; }));
    if (!variant)
      refuse(toString(variant.takeError()));
    return **variant;
  }

  void placeArguments(const isa::Variant& variant) {
    const StringRef arguments = binding_.family->arguments;
    if (arguments.empty()) {
      for (unsigned index = 0; index < variant.slots().size(); ++index)
        place(variant, index);
    } else {
      Binding::Flag* flag = binding_.flags.begin();
      for (const StringRef argument : llvm::split(arguments, ' ')) {
        if (argument.contains('|'))
          (flag++)->argument = nextArgument_++;
        for (auto [index, slot] : llvm::enumerate(variant.slots()))
          if (argument == StringRef(slot.name))
            place(variant, index);
      }
    }
    if (nextArgument_ != type_.getNumParams())
      refuse("its arguments do not fit '" + StringRef(variant.text()) + "'");
  }

  const Mention* mentionOf(const Slot& slot) const {
    const auto* mention =
        llvm::find_if(mentions_, [&](const Mention& each) { return each.role == StringRef(slot.name); });
    return mention != mentions_.end() ? mention : nullptr;
  }

  void place(const isa::Variant& variant, uint8_t index) {
    const Slot& slot = variant.slots()[index];
    const Mention* mention = mentionOf(slot);
    if (slot.is(Slot::Output) || !variant.takes(slot) || (slot.is(Slot::Optional) && mention == nullptr) ||
        (slot.is(Slot::Instead) && mentionOf(variant.slots()[index - 1]) != nullptr))
      return;
    if (mention != nullptr && mention->kind == '=') {
      binding_.sources.push_back({.slot = index, .constant = mention->number});
      return;
    }
    uint8_t count = mention != nullptr && mention->kind == '*' ? mention->number : std::max(variant.countOf(slot), 1U);
    if (nextArgument_ < type_.getNumParams() && isWholeList(type_.getParamType(nextArgument_)))
      count = 1;
    binding_.sources.push_back({index, nextArgument_, count});
    nextArgument_ += count;
  }

  const llvm::Function& intrinsic_;
  const llvm::FunctionType& type_;
  Binding binding_;
  llvm::SmallVector<Mention, 4> mentions_;
  bool hasOpcode_ = false;
  uint8_t nextArgument_ = 0;
};

} // namespace

isa::Mnemonic Binding::withFlags(llvm::function_ref<uint64_t(unsigned)> valueOf) const {
  isa::Mnemonic result = mnemonic;
  llvm::SmallString<32> name;
  for (const Flag& flag : flags) {
    const uint64_t value = valueOf(flag.argument);
    const size_t highest = flag.choices.count('|');
    if (value > highest)
      fail("argument " + llvm::Twine(flag.argument + 1) + " must be at most " + llvm::Twine(highest));
    name += *std::next(llvm::split(flag.choices, '|').begin(), value);
    if (name.ends_with("::"))
      continue;
    if (const std::optional<Mod> mod = isa::findModifier(name.str()))
      result.add(*mod);
    name.clear();
  }
  return result;
}

Binding bind(const llvm::Function& intrinsic, isa::VariantPool& variants) { return Binder(intrinsic).run(variants); }

bool isWholeList(const llvm::Type* argument) { return argument->isVectorTy() && argument->getScalarSizeInBits() == 32; }

StringRef shortName(const llvm::Function& intrinsic) {
  return llvm::Intrinsic::getBaseName(intrinsic.getIntrinsicID()).drop_front(StringRef("llvm.nvvm.").size());
}

} // namespace ferry::codegen

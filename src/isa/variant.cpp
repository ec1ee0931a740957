#include "isa/variant.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <bit>

namespace ferry::isa {
namespace {

/// The longest run of dotted words at the start of `text` that is an opcode.
std::optional<Op> leadingOpcode(std::string_view text) {
  for (size_t end = text.size(); end != std::string_view::npos; end = text.rfind('.')) {
    text = text.substr(0, end);
    if (const std::optional<Op> op = findOpcode(text))
      return op;
  }
  return std::nullopt;
}

std::string spell(Op op, std::span<const Mod> mods) {
  std::string text(info(op).name);
  for (const Mod mod : mods)
    if (mod != Mod::None)
      text.append(".").append(info(mod).name);
  return text;
}

std::array<uint64_t, 4> wordsOf(const Mnemonic& mnemonic) { return std::bit_cast<std::array<uint64_t, 4>>(mnemonic); }

} // namespace

llvm::Expected<Mnemonic> Mnemonic::parse(std::string_view text) {
  const std::optional<Op> op = leadingOpcode(text);
  if (!op)
    return llvm::createStringError("unknown instruction '" + llvm::StringRef(text) + "'");
  Mnemonic mnemonic(*op);
  for (const llvm::StringRef word : llvm::drop_begin(llvm::split(text.substr(info(*op).name.size()), '.'))) {
    const std::optional<Mod> mod = findModifier(word);
    if (!mod || !mnemonic.add(*mod))
      return llvm::createStringError("'" + llvm::StringRef(info(*op).name) + "' has no modifier '." + word + "'");
  }
  return mnemonic;
}

bool Mnemonic::add(Mod mod) {
  const auto last = std::find_if(mods.rbegin(), mods.rend(), [](Mod used) { return used != Mod::None; });
  if (last == mods.rbegin())
    return false;
  *last.base() = mod;
  return true;
}

std::string Mnemonic::text() const { return spell(op, mods); }

bool Variant::assign(const Mnemonic& mnemonic) {
  const std::span<const Field> fields = form_->fields;
  std::array<size_t, 3> firstFieldOfKind{};
  for (const Mod mod : mnemonic.mods) {
    if (mod == Mod::None)
      continue;
    const ModKind kind = info(mod).kind;
    size_t field = firstFieldOfKind[static_cast<size_t>(kind)];
    while (field < fields.size() && (mods_[field] != Mod::None || !llvm::is_contained(fields[field].choices, mod)))
      ++field;
    if (field == fields.size())
      return false;
    mods_[field] = mod;
    choices_[field] = llvm::find(fields[field].choices, mod) - fields[field].choices.begin() + 1;
    if (kind != ModKind::Other)
      firstFieldOfKind[static_cast<size_t>(kind)] = field + 1;
  }
  for (auto [index, field] : llvm::enumerate(fields))
    if (!field.optional && mods_[index] == Mod::None)
      return false;
  return true;
}

bool Variant::holds(std::span<const Term> condition) const {
  return llvm::all_of(condition, [&](const Term& term) { return (term.choices >> choices_[term.field] & 1) != 0; });
}

llvm::Expected<Variant> Variant::resolve(const Mnemonic& mnemonic) {
  std::string_view refusal = "PTX has no such form";
  for (const Form& form : formsOf(mnemonic.op)) {
    Variant variant(form);
    if (!variant.assign(mnemonic))
      continue;
    variant.requirement_ = form.requirement;
    bool refused = false;
    for (const Rule& rule : form.rules) {
      if (!variant.holds(rule.condition))
        continue;
      variant.requirement_ &= rule.requirement;
      if (!rule.refusal.empty()) {
        refusal = rule.refusal;
        refused = true;
      }
    }
    if (!refused) {
      variant.text_ = spell(form.op, variant.mods_);
      return variant;
    }
  }
  return llvm::createStringError("'" + mnemonic.text() + "' is invalid: " + llvm::StringRef(refusal));
}

bool Variant::has(Mod mod) const { return llvm::is_contained(mods_, mod); }

Mod Variant::get(FieldName name) const {
  for (auto [index, field] : llvm::enumerate(form_->fields))
    if (field.name == name)
      return mods_[index];
  return Mod::None;
}

std::optional<unsigned> Variant::find(Role role) const {
  for (auto [index, slot] : llvm::enumerate(slots()))
    if (slot.role == role)
      return index;
  return std::nullopt;
}

unsigned Variant::countOf(const Slot& slot) const {
  if (slot.count.lengths.empty())
    return 0;
  size_t row = 0;
  for (unsigned rest = slot.count.fields; rest != 0; rest &= rest - 1) {
    const int field = std::countr_zero(rest);
    row = row * (form_->fields[field].choices.size() + 1) + choices_[field];
  }
  return slot.count.lengths[row];
}

unsigned VariantPool::KeyInfo::getHashValue(const Mnemonic& mnemonic) {
  uint64_t hash = 0;
  for (const uint64_t word : wordsOf(mnemonic))
    hash = (std::rotl(hash, 23) ^ word) * 0x9e3779b97f4a7c15;
  return hash >> 32;
}

bool VariantPool::KeyInfo::isEqual(const Mnemonic& a, const Mnemonic& b) { return wordsOf(a) == wordsOf(b); }

llvm::Expected<const Variant*> VariantPool::intern(const Mnemonic& mnemonic) {
  if (const Variant* variant = known_.lookup(mnemonic))
    return variant;
  llvm::Expected<Variant> variant = Variant::resolve(mnemonic);
  if (!variant)
    return variant.takeError();
  variant->serial_ = variants_.size();
  return known_[mnemonic] = &variants_.emplace_back(std::move(*variant));
}

Requirement opcodeRequirement(std::string_view text) {
  const std::optional<Op> op = leadingOpcode(text);
  if (!op)
    return {};
  Requirement weakest{0, NewestPtx};
  for (const Form& form : formsOf(*op))
    weakest = {weakest.targets | form.requirement.targets, std::min(weakest.ptx, form.requirement.ptx)};
  return weakest;
}

} // namespace ferry::isa

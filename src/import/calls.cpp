#include "import/calls.h"

#include "import/newer_intrinsics.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/NVPTXAddrSpace.h>

namespace ferry::import {
namespace {

namespace intrinsic = llvm::Intrinsic;

llvm::StringRef spaceName(unsigned space) {
  using namespace llvm::NVPTXAS;
  switch (space) {
  case ADDRESS_SPACE_GENERIC: return "generic";
  case ADDRESS_SPACE_GLOBAL: return "global";
  case ADDRESS_SPACE_SHARED: return "shared";
  case ADDRESS_SPACE_CONST: return "constant";
  case ADDRESS_SPACE_LOCAL: return "local";
  case ADDRESS_SPACE_TENSOR: return "tensor memory";
  case ADDRESS_SPACE_SHARED_CLUSTER: return "cluster shared";
  default: return {};
  }
}

std::string describe(const llvm::Type& type) {
  const llvm::StringRef space = type.isPointerTy() ? spaceName(type.getPointerAddressSpace()) : "";
  return space.empty() ? llvm::formatv("{0}", type).str() : llvm::formatv("a {0} pointer ({1})", space, type).str();
}

std::string signature(llvm::StringRef name, const llvm::FunctionType& type) {
  const auto parameters =
      llvm::map_range(type.params(), [](llvm::Type* each) { return llvm::formatv("{0}", *each).str(); });
  return llvm::formatv("{0} {1}({2})", *type.getReturnType(), name, llvm::join(parameters, ", "));
}

/// The type that the intrinsic has, with its overloaded parts as in `given`. Null if those cannot be told.
llvm::FunctionType* expectedType(intrinsic::ID id, llvm::FunctionType* given) {
  using Descriptor = intrinsic::IITDescriptor;
  llvm::SmallVector<Descriptor> descriptors;
  intrinsic::getIntrinsicInfoTableEntries(id, descriptors);
  llvm::ArrayRef<Descriptor> rest = descriptors;
  llvm::SmallVector<llvm::Type*> overloads;
  if (intrinsic::matchIntrinsicSignature(given, rest, overloads) == intrinsic::MatchIntrinsicTypes_Match &&
      !intrinsic::matchIntrinsicVarArg(given->isVarArg(), rest))
    return given;
  if (!intrinsic::isOverloaded(id))
    return intrinsic::getType(given->getContext(), id);
  const bool known = llvm::all_of(descriptors, [&](const Descriptor& part) {
    if (part.Kind == Descriptor::Argument)
      return part.getArgumentNumber() < overloads.size();
    return part.Kind <= Descriptor::Struct;
  });
  llvm::FunctionType* expected = known ? intrinsic::getType(given->getContext(), id, overloads) : nullptr;
  return expected != given ? expected : nullptr;
}

std::string explainMismatch(llvm::StringRef name, const llvm::FunctionType& expected, const llvm::FunctionType& given) {
  if (expected.getNumParams() != given.getNumParams())
    return llvm::formatv("{0} takes {1} operand{2}, but is given {3}", name, expected.getNumParams(),
                         expected.getNumParams() == 1 ? "" : "s", given.getNumParams());
  for (const auto& [index, wanted, found] : llvm::enumerate(expected.params(), given.params()))
    if (wanted != found)
      return llvm::formatv("operand {0} of {1} must be {2}, but is {3}", index + 1, name, describe(*wanted),
                           describe(*found));
  return llvm::formatv("{0} returns {1}, but the call expects {2}", name, describe(*expected.getReturnType()),
                       describe(*given.getReturnType()));
}

void reportMismatch(const llvm::CallBase& call, llvm::StringRef name, const llvm::FunctionType& expected,
                    const llvm::FunctionType& given, Log& log) {
  Diagnostic error = log.describe(call, explainMismatch(name, expected, given));
  const SourceLocation at{error.location.file, error.location.line, error.location.column};
  error.notes.insert(error.notes.begin(), {Severity::Note, at, "its signature is " + signature(name, expected)});
  // Intrinsics gain operands from one LLVM to the next.
  if (name.starts_with("llvm.") && given.getNumParams() > expected.getNumParams())
    error.notes.push_back({Severity::Note, at, "if the call is right, " + NewerThanFerry.str()});
  log.add(std::move(error));
}

/// An upgrade copies the operands of a call without looking at them, so they may differ from its function type.
llvm::FunctionType* operandTypes(const llvm::CallBase& call) {
  if (call.getFunctionType()->isVarArg())
    return call.getFunctionType();
  const auto types = llvm::map_range(call.args(), [](const llvm::Use& use) { return use->getType(); });
  return llvm::FunctionType::get(call.getType(), llvm::to_vector(types), false);
}

bool checkTypes(const llvm::CallBase& call, const llvm::Function& callee, Log& log) {
  const llvm::StringRef name = intrinsic::getBaseName(callee.getIntrinsicID());
  llvm::FunctionType* given = operandTypes(call);
  llvm::FunctionType* expected = expectedType(callee.getIntrinsicID(), given);
  if (expected == given) {
    if (callee.getFunctionType() != expected)
      log.error(call, "the call is right, but the declaration must be " + signature(name, *expected) + " too");
    return callee.getFunctionType() == expected;
  }
  if (const Position* position = log.positions()->find(call.getDebugLoc()); position && position->calledAs)
    if (position->calledAs != expected)
      given = position->calledAs;
  if (expected == nullptr) {
    log.error(call, "there is no overload " + signature(name, *given));
    return false;
  }
  reportMismatch(call, name, *expected, *given, log);
  return false;
}

bool checkConstants(const llvm::CallBase& call, const llvm::Function& callee, Log& log) {
  const llvm::StringRef name = intrinsic::getBaseName(callee.getIntrinsicID());
  const llvm::AttributeList attributes =
      intrinsic::getAttributes(call.getContext(), callee.getIntrinsicID(), operandTypes(call));
  bool good = true;
  for (const auto& [index, operand] : llvm::enumerate(call.args())) {
    if (!attributes.hasParamAttr(index, llvm::Attribute::ImmArg))
      continue;
    const auto* number = llvm::dyn_cast<llvm::ConstantInt>(operand);
    const llvm::Attribute range = attributes.getParamAttr(index, llvm::Attribute::Range);
    std::string wanted;
    if (number == nullptr && !llvm::isa<llvm::ConstantFP>(operand))
      wanted = "a constant";
    else if (number != nullptr && range.isValid() && !range.getRange().contains(number->getValue()))
      wanted = llvm::formatv("from {0} to {1}", range.getRange().getSignedMin().getSExtValue(),
                             range.getRange().getSignedMax().getSExtValue());
    else
      continue;
    const bool named = operand->hasName() || llvm::isa<llvm::Constant>(operand);
    log.error(call, llvm::formatv("operand {0} of {1} must be {2}, but is {3}{4}", index + 1, name, wanted,
                                  named ? spell(*operand) : "a value",
                                  llvm::isa<llvm::Constant>(operand) ? "" : ", known only at run time"));
    good = false;
  }
  return good;
}

/// The verifier has rules for single intrinsics whose messages name no instruction. Trying a call alone finds them.
bool checkAlone(const llvm::CallBase& call, llvm::Module& module, Log& log) {
  if (!llvm::isa<llvm::CallInst>(call))
    return true;
  llvm::LLVMContext& context = call.getContext();
  llvm::Function* trial = llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                                                 llvm::GlobalValue::ExternalLinkage, "", module);
  llvm::BasicBlock* body = llvm::BasicBlock::Create(context, "", trial);
  llvm::SmallVector<llvm::Value*> operands(call.args());
  for (llvm::Value*& operand : operands)
    if (llvm::isa<llvm::Instruction, llvm::Argument>(operand))
      operand = llvm::PoisonValue::get(operand->getType());
  llvm::CallInst::Create(call.getFunctionType(), call.getCalledOperand(), operands, "", body);
  llvm::ReturnInst::Create(context, body);
  std::string report;
  llvm::raw_string_ostream out(report);
  llvm::verifyFunction(*trial, &out);
  trial->eraseFromParent();

  const auto [message, values] = llvm::StringRef(report).split('\n');
  if (message.empty() || !values.empty())
    return true;
  log.error(call, message.rtrim("!."));
  return false;
}

void setAside(llvm::CallBase& call) {
  llvm::FunctionType* type = operandTypes(call);
  call.setAttributes({});
  call.setCalledFunction(
      llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, "set_aside", call.getModule()));
}

/// Sets aside the calls that `isGood` turns down, of the `llvm.*` functions that are `known` or are not.
void setAsideCalls(llvm::Module& module, bool known, Log& log,
                   llvm::function_ref<bool(const llvm::CallBase&, const llvm::Function&)> isGood) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (!function.isIntrinsic() || (function.getIntrinsicID() != intrinsic::not_intrinsic) != known)
      continue;
    bool changed = false;
    // Uses are listed latest first.
    const auto uses = llvm::to_vector(llvm::make_pointer_range(function.materialized_uses()));
    for (llvm::Use* use : llvm::reverse(uses))
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(use->getUser()); call && call->isCallee(use))
        if (!isGood(*call, function)) {
          setAside(*call);
          changed = true;
        }
    if (changed && function.materialized_use_empty())
      function.eraseFromParent();
  }
  log.muteReportedLines();
}

/// For a name that is wrong only in a last word such as `2d` or `x64`: the words that exist.
std::string listSizes(llvm::StringRef name, llvm::StringRef nearest) {
  const auto [family, size] = name.rsplit('.');
  if (nearest.rsplit('.').first != family || llvm::none_of(size, llvm::isDigit))
    return {};
  llvm::SmallVector<llvm::StringRef> sizes;
  for (intrinsic::ID id = 1; id < intrinsic::num_intrinsics; ++id)
    if (const auto [start, last] = intrinsic::getBaseName(id).rsplit('.'); start == family)
      sizes.push_back(last);
  llvm::sort(sizes, [](llvm::StringRef a, llvm::StringRef b) { return a.compare_numeric(b) < 0; });
  return sizes.size() > 1 && sizes.size() <= 10 ? " (there are " + llvm::join(sizes, ", ") + ")" : "";
}

} // namespace

void setAsideBadCalls(llvm::Module& module, Log& log) {
  setAsideCalls(module, /*known=*/true, log, [&](const llvm::CallBase& call, const llvm::Function& callee) {
    return checkTypes(call, callee, log) && checkConstants(call, callee, log) && checkAlone(call, module, log);
  });
}

void setAsideUnknownCalls(llvm::Module& module, Log& log) {
  // The search for the nearest name is slow, so it stops with the log.
  std::pair<const llvm::Function*, std::string> last;
  setAsideCalls(module, /*known=*/false, log, [&](const llvm::CallBase& call, const llvm::Function& callee) {
    if (last.first != &callee && !log.full())
      last = {&callee, explainUnknownIntrinsic(callee.getName())};
    log.error(call, last.second);
    return false;
  });
}

bool checkLibraryCalls(const llvm::Module& module, const llvm::StringSet<>& library, Log& log) {
  bool good = true;
  for (const llvm::Function& function : module) {
    if (function.isVarArg() || !library.contains(function.getName()))
      continue;
    for (const llvm::Use& use : function.materialized_uses()) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
      if (call == nullptr || !call->isCallee(&use) || call->getFunctionType()->isVarArg() ||
          call->getFunctionType() == function.getFunctionType())
        continue;
      if (!log.full())
        reportMismatch(*call, function.getName(), *function.getFunctionType(), *call->getFunctionType(), log);
      good = false;
    }
  }
  return good;
}

std::string explainUnknownIntrinsic(llvm::StringRef name) {
  constexpr size_t LongestName = 128;
  const llvm::StringRef written = name.take_front(LongestName);
  const bool nvvm = name.starts_with("llvm.nv");
  llvm::StringRef nearest;
  // A name that only lacks its last words is nearer than its edit distance says. A longer common start breaks ties.
  std::pair<unsigned, ptrdiff_t> best{(written.size() / 3) + 1, 0};
  for (intrinsic::ID id = 1; id < intrinsic::num_intrinsics; ++id) {
    const llvm::StringRef candidate = intrinsic::getBaseName(id);
    if (nvvm ? !candidate.starts_with("llvm.nvvm.") : intrinsic::isTargetIntrinsic(id))
      continue;
    unsigned distance = written.edit_distance(candidate, true, best.first + 1);
    if (candidate.starts_with(written))
      distance = std::min<unsigned>(distance, 1 + candidate.substr(written.size()).count('.'));
    const std::pair score(distance, written.begin() - std::ranges::mismatch(written, candidate).in1);
    if (score < best)
      std::tie(best, nearest) = std::pair(score, candidate);
  }
  const std::string hint = nearest.empty() ? "" : "; the nearest name is " + nearest.str() + listSizes(name, nearest);
  return "unknown intrinsic " + name.str() + hint + "; if the name is right, " + NewerThanFerry.str();
}

std::string describeSignature(intrinsic::ID id, llvm::LLVMContext& context) {
  const llvm::StringRef name = intrinsic::getBaseName(id);
  return intrinsic::isOverloaded(id) ? "any overload of " + name.str()
                                     : signature(name, *intrinsic::getType(context, id));
}

} // namespace ferry::import

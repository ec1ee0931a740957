// LLVM's verifier reports in text: a message, then a line for each value involved. This reads that text back.

#include "import/verify.h"

#include "import/calls.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

namespace ferry::import {
namespace {

struct Finding {
  llvm::StringRef message;
  llvm::SmallVector<const llvm::Value*, 2> values;
};

/// Finds the instruction or the global that a line of the report shows.
class ValueIndex {
public:
  explicit ValueIndex(const llvm::Module& module) {
    llvm::ModuleSlotTracker slots(&module);
    std::string key;
    llvm::raw_string_ostream out(key);
    for (const llvm::GlobalValue& global : module.global_values()) {
      global.printAsOperand(out, /*PrintType=*/true, slots);
      values_.try_emplace(std::exchange(key, {}), &global);
    }
    for (const llvm::Function& function : module)
      for (const llvm::Instruction& instruction : instructions(function))
        if (const llvm::MDNode* mark = instruction.getDebugLoc().getAsMDNode()) {
          mark->printAsOperand(out, slots, &module);
          values_.try_emplace(std::exchange(key, {}), &instruction);
        }
  }

  const llvm::Value* find(llvm::StringRef line) const {
    return values_.lookup(line.starts_with("  ") ? line.rsplit(", !dbg ").second.split(',').first : line);
  }

private:
  llvm::StringMap<const llvm::Value*> values_;
};

bool isMessage(llvm::StringRef line, const llvm::Module& module) {
  if (line.empty() || llvm::isDigit(line.front()) || llvm::StringRef(" !%@$<[{;").contains(line.front()))
    return false;
  unsigned length = 0;
  llvm::SMDiagnostic unused;
  return llvm::parseTypeAtBeginning(line.take_front(64).str(), length, unused, module) == nullptr;
}

std::vector<Finding> parseReport(llvm::StringRef report, const llvm::Module& module) {
  const ValueIndex index(module);
  std::vector<Finding> findings;
  for (const llvm::StringRef line : llvm::split(report, '\n')) {
    if (const llvm::Value* value = index.find(line); value != nullptr && !findings.empty())
      findings.back().values.push_back(value);
    else if (findings.empty() || isMessage(line, module))
      findings.push_back({line});
    if (findings.size() > Log::MaxErrors + 1)
      break;
  }
  return findings;
}

std::string reword(llvm::StringRef message) {
  static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> Plainer[] = {
      {"Instruction does not dominate all uses", "an operand is not defined on every path to this instruction"},
      {"Only PHI nodes may reference their own value", "only a phi can use its own result"},
      {"PHINode should have one entry for each predecessor", "a phi needs one value for each branch to its block"},
      {"PHI node entries do not match predecessors", "this phi names a block that does not branch to its own"},
      {"PHI nodes not grouped at top of basic block", "a phi must come before the other instructions of its block"},
      {"Entry block to function must not have predecessors", "nothing may branch to a function's first block"},
  };
  for (const auto& [start, plainer] : Plainer)
    if (message.starts_with(start))
      return plainer.str();
  return "invalid IR: " + message.rtrim("!.").str();
}

/// For a message that names no value: the first function that gives it.
const llvm::Function* findSource(llvm::StringRef message, const llvm::Module& module) {
  for (const llvm::Function& function : module) {
    std::string text;
    llvm::raw_string_ostream out(text);
    if (!function.isDeclaration() && llvm::verifyFunction(function, &out) && llvm::StringRef(text).contains(message))
      return &function;
  }
  return nullptr;
}

void report(const Finding& finding, const llvm::Module& module, Log& log) {
  if (finding.values.empty()) {
    if (const llvm::Function* function = findSource(finding.message, module))
      log.error(*function, reword(finding.message));
    else
      log.error(reword(finding.message));
    return;
  }
  // An operand is shown before the instruction that uses it, and a callee may be shown after its call.
  const auto last = llvm::find_if(llvm::reverse(finding.values), llvm::IsaPred<llvm::Instruction>);
  const llvm::Value* culprit = last != finding.values.rend() ? *last : finding.values.front();
  Diagnostic error = log.describe(*culprit, reword(finding.message));
  if (const llvm::Value* operand = finding.values.front(); operand != culprit)
    error.notes.push_back({Severity::Note, log.describe(*operand, "").location, "the operand is defined here"});
  log.add(std::move(error));
}

void dropDebugInfo(llvm::Module& module, llvm::StringRef reason, Log& log) {
  if (llvm::StripDebugInfo(module))
    log.add({Severity::Warning, {.file = module.getModuleIdentifier()}, "ignoring debug info " + reason.str()});
}

} // namespace

bool verify(llvm::Module& module, Log& log) {
  bool brokenDebugInfo = false;
  if (!llvm::verifyModule(module, nullptr, &brokenDebugInfo)) {
    if (log.positions() != nullptr)
      return true;
    if (brokenDebugInfo)
      dropDebugInfo(module, "that is invalid", log);
    else if (module.getNamedMetadata("llvm.dbg.cu") != nullptr &&
             llvm::getDebugMetadataVersionFromModule(module) != llvm::DEBUG_METADATA_VERSION)
      dropDebugInfo(module, "without the module flag \"Debug Info Version\" set to 3", log);
    return true;
  }
  if (log.positions() == nullptr) {
    log.error("the IR is invalid");
    return false;
  }

  setAsideBadCalls(module, log);
  std::string text;
  llvm::raw_string_ostream out(text);
  if (!llvm::verifyModule(module, &out, &brokenDebugInfo))
    return true;
  for (const Finding& finding : parseReport(text, module))
    report(finding, module, log);
  return false;
}

} // namespace ferry::import

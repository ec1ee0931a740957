#include "codegen/symbols.h"

#include "codegen/abi.h"
#include "codegen/error.h"
#include "codegen/pointer_spaces.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Constants.h>

namespace ferry::codegen {
namespace {

using llvm::GlobalValue;
using llvm::GlobalVariable;
using llvm::StringRef;
using Kind = ptx::Operand::Kind;

constexpr uint64_t MaxConstBytes = uint64_t{64} * 1024;
constexpr uint64_t MaxSharedBytes = uint64_t{228} * 1024;
constexpr uint64_t MaxVariableBytes = uint64_t{1} << 40;
constexpr uint64_t MaxAlignment = uint64_t{1} << 23;

bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; }

/// Names such as `$L1` are the printer's, and ptxas keeps a few words for itself.
bool isFreeName(StringRef name) {
  const bool isPrinters = name.size() > 2 && name[0] == '$' && llvm::isUpper(name[1]) && llvm::isDigit(name[2]);
  return !name.empty() && !llvm::isDigit(name[0]) && llvm::all_of(name, isNameCharacter) && !isPrinters &&
         !llvm::is_contained<StringRef>({"_", "$", "WARP_SZ", "function_name", "inlined_at"}, name);
}

ptx::Linkage linkageOf(const GlobalValue& global) {
  if (global.isDeclaration())
    return ptx::Linkage::Extern;
  if (global.hasAppendingLinkage())
    fail("PTX has no appending linkage");
  if (global.hasLocalLinkage())
    return ptx::Linkage::Internal;
  if (global.hasCommonLinkage() && global.getAddressSpace() <= Global)
    return ptx::Linkage::Common;
  return global.hasExternalLinkage() ? ptx::Linkage::Visible : ptx::Linkage::Weak;
}

class Declarer {
public:
  Declarer(ModuleContext& context, Reporter& reporter)
      : context_(context), ptx_(context.output.ptx), reporter_(reporter) {}

  bool run() {
    const llvm::Module& module = context_.module;
    readAnnotations();
    for (const llvm::Function& function : module)
      if (!function.isIntrinsic() && !(function.isDeclaration() && function.use_empty()))
        guarded(function, [&] { declareFunction(function); });
    for (const GlobalVariable& variable : module.globals())
      guarded(variable, [&] { declareVariable(variable); });
    for (const llvm::GlobalAlias& alias : module.aliases())
      guarded(alias, [&] { declareAlias(alias); });
    for (const llvm::GlobalIFunc& resolver : module.ifuncs())
      guarded(resolver, [] { fail("PTX has no ifunc"); });

    for (const auto& [index, variable] : variables_)
      guarded(*variable, [&, index = index, variable = variable] { defineVariable(ptx_.variables[index], *variable); });
    orderVariables();
    ptx_.moduleAsm = module.getModuleInlineAsm();
    return !failed_;
  }

private:
  template <typename Action>
  void guarded(const GlobalValue& global, Action action) {
    try {
      action();
    } catch (const CompileError& error) {
      failed_ = true;
      if (*error.what() != '\0')
        reporter_.error(global, error.what());
    }
  }

  /// The readers turn a kernel's annotations into attributes, and leave those of variables.
  void readAnnotations() {
    const llvm::NamedMDNode* annotations = context_.module.getNamedMetadata("nvvm.annotations");
    if (annotations == nullptr)
      return;
    for (const llvm::MDNode* node : annotations->operands())
      for (unsigned key = 1; key < node->getNumOperands(); key += 2)
        if (const auto* name = llvm::dyn_cast_or_null<llvm::MDString>(node->getOperand(key)))
          annotations_.insert(
              {llvm::mdconst::dyn_extract_or_null<GlobalValue>(node->getOperand(0)), name->getString()});
  }

  /// Only a name that nothing outside the module can use may change; nothing can use that of shared memory.
  std::string nameOf(const GlobalValue& global) {
    const StringRef name = GlobalValue::dropLLVMManglingEscape(global.getName());
    if (isFreeName(name) && (name == global.getName() || context_.module.getNamedValue(name) == nullptr))
      return name.str();
    if (!global.hasLocalLinkage() && global.hasName() && global.getAddressSpace() != Shared)
      fail("'" + name + "' is not a name that PTX allows: use letters, digits, '_' and '$', or make it internal");

    std::string stem;
    for (const char c : name)
      stem += isNameCharacter(c) ? std::string(1, c) : "_$_";
    if (!isFreeName(stem))
      stem.insert(0, "__unnamed_");
    std::string candidate = stem;
    while (context_.module.getNamedValue(candidate) != nullptr || !newNames_.insert(candidate).second)
      candidate = stem + '$' + std::to_string(++renamings_);
    return candidate;
  }

  ptx::Function functionNamed(const GlobalValue& global, const llvm::Function& like) {
    ptx::Function function{.name = nameOf(global), .linkage = linkageOf(global), .isKernel = isKernel(like)};
    function.signature =
        declareSignature(context_, *like.getFunctionType(), like.getAttributes(), function.name, function.isKernel);
    return function;
  }

  void addFunction(const GlobalValue& global, ptx::Function function) {
    context_.symbols[&global] = Scalar::named(Kind::Function, ptx_.functions.size());
    ptx_.functions.push_back(std::move(function));
  }

  void declareFunction(const llvm::Function& source) {
    if (source.getAddressSpace() != Generic)
      fail("a function must be in address space 0");
    if (isKernel(source) && (source.isVarArg() || !source.getReturnType()->isVoidTy()))
      fail("a kernel must return void, and cannot have variable arguments");
    ptx::Function function = functionNamed(source, source);
    function.isDefinition = !source.isDeclaration();
    function.needsDeclaration = !source.use_empty();
    if (function.isKernel && function.isDefinition)
      function.directives = launchBounds(context_, source);
    addFunction(source, std::move(function));
  }

  void declareAlias(const llvm::GlobalAlias& alias) {
    const auto* target = llvm::dyn_cast<GlobalValue>(alias.getAliasee()->stripPointerCastsAndAliases());
    if (target == nullptr || target->getType() != alias.getType())
      fail("an alias must name a whole function or variable");
    const auto symbol = context_.symbols.find(target);
    if (symbol == context_.symbols.end())
      fail("");
    const Scalar address = symbol->second;
    if (alias.hasLocalLinkage()) {
      context_.symbols[&alias] = address;
      return;
    }
    const auto* function = llvm::dyn_cast<llvm::Function>(target);
    if (function == nullptr || isKernel(*function) || function->isWeakForLinker() || !alias.hasExternalLinkage())
      fail("PTX can export an alias only of a device function, and neither of the two may be weak");
    ptx::Function declaration = functionNamed(alias, *function);
    declaration.aliasOf = address.index;
    addFunction(alias, std::move(declaration));
  }

  void declareVariable(const GlobalVariable& source) {
    const StringRef name = source.getName();
    if ((name == "llvm.global_ctors" || name == "llvm.global_dtors") && source.hasInitializer() &&
        source.getInitializer()->getNumOperands() != 0)
      fail("PTX has no global constructors or destructors; call them from a kernel");
    if (name.starts_with("llvm.") || source.getSection() == "llvm.metadata" ||
        (source.isDeclaration() && source.use_empty()))
      return;
    if (source.isThreadLocal())
      fail("PTX has no thread-local variables");
    const unsigned space = source.getAddressSpace() == Generic ? unsigned{Global} : source.getAddressSpace();
    const Mod modifier = spaceModifier(space);
    if (space != Global && space != Shared && space != Const)
      fail("a global variable must be in global (1), shared (3) or constant (4) memory");

    llvm::Type* type = source.getValueType();
    const uint64_t size = type->isSized() ? context_.dataLayout.getTypeAllocSize(type).getKnownMinValue() : 0;
    const uint64_t limit = space == Const ? MaxConstBytes : space == Shared ? MaxSharedBytes : MaxVariableBytes;
    if (size > limit)
      fail("a variable of " + llvm::Twine(size) + " bytes does not fit in " + StringRef(info(modifier).name) +
           " memory, which has " + llvm::Twine(limit));
    const uint64_t alignment =
        source.getAlign()
            .value_or(type->isSized() ? context_.dataLayout.getPrefTypeAlign(type) : llvm::Align())
            .value();
    if (alignment > MaxAlignment)
      fail("PTX can align a variable to at most " + llvm::Twine(MaxAlignment) + " bytes");

    ptx::Variable variable{.name = nameOf(source), .linkage = linkageOf(source), .space = modifier};
    for (const auto& [key, handle] :
         {std::pair("texture", Mod::texref), {"surface", Mod::surfref}, {"sampler", Mod::samplerref}})
      if (annotations_.contains({&source, key}))
        variable.type = handle;
    if (variable.type == Mod::b8) {
      variable.alignment = alignment;
      variable.count = source.isDeclaration() ? size : std::max<uint64_t>(size, 1);
      variable.managed = annotations_.contains({&source, "managed"});
    }
    variables_.emplace_back(context_.output.addVariable(std::move(variable)), &source);
    context_.symbols[&source] =
        Scalar::named(Kind::Variable, variables_.back().first, context_.dataLayout.getPointerSizeInBits(space));
  }

  void defineVariable(ptx::Variable& variable, const GlobalVariable& source) {
    // Front ends write zeroinitializer for shared memory that they do not expect to be cleared.
    if (!source.hasInitializer() || llvm::isa<llvm::UndefValue>(source.getInitializer()) ||
        source.getInitializer()->isNullValue() || !variable.count)
      return;
    if (variable.space == Mod::shared)
      fail("shared memory cannot have an initialiser; use undef, and store the values in the kernel");
    initialize(context_, variable, *source.getInitializer());
  }

  /// PTX has no forward references between variables.
  void orderVariables() {
    enum State : uint8_t { New, Open, Done };
    std::vector<State> states(ptx_.variables.size(), New);
    for (const auto& [root, source] : variables_) {
      llvm::SmallVector<std::pair<uint32_t, size_t>> stack{{root, 0}};
      while (!stack.empty()) {
        const uint32_t index = stack.back().first;
        const std::vector<ptx::Relocation>& relocations = ptx_.variables[index].relocations;
        if (states[index] == Done || stack.back().second == relocations.size()) {
          if (std::exchange(states[index], Done) != Done)
            ptx_.globals.push_back(index);
          stack.pop_back();
          continue;
        }
        states[index] = Open;
        const ptx::Operand target = relocations[stack.back().second++].target;
        if (target.kind == Kind::Variable && states[target.index] == Open)
          guarded(*source, [&] {
            fail("the initialiser of '" + ptx_.variables[target.index].name +
                 "' leads back to its own address, which PTX cannot express");
          });
        else if (target.kind == Kind::Variable)
          stack.emplace_back(target.index, 0);
      }
    }
  }

  ModuleContext& context_;
  ptx::Module& ptx_;
  Reporter& reporter_;
  llvm::DenseSet<std::pair<const GlobalValue*, StringRef>> annotations_;
  llvm::StringSet<> newNames_;
  size_t renamings_ = 0;
  std::vector<std::pair<uint32_t, const GlobalVariable*>> variables_;
  bool failed_ = false;
};

} // namespace

bool declareGlobals(ModuleContext& context, Reporter& reporter) { return Declarer(context, reporter).run(); }

} // namespace ferry::codegen

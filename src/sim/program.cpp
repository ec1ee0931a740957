#include "sim/program.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <cstring>

namespace ferry::sim {
namespace {

using isa::Mod;

constexpr uint64_t FunctionSpacing = 16;
constexpr uint64_t MaxConstantBytes = 64 << 10;

} // namespace

uint64_t sizeOf(const ptx::Variable& variable) { return variable.count.value_or(1) * (isa::bitsOf(variable.type) / 8); }

uint64_t alignmentOf(const ptx::Variable& variable) {
  return std::max(variable.alignment, isa::bitsOf(variable.type) / 8);
}

uint64_t Layout::add(const ptx::Variable& variable) {
  const uint64_t offset = llvm::alignTo(size, alignmentOf(variable));
  // Held far below an overflow, and far above every limit.
  size = std::min(offset + sizeOf(variable), uint64_t{1} << 60);
  alignment = std::max(alignment, alignmentOf(variable));
  return offset;
}

llvm::Expected<Program> Program::load(ptx::Source source, ptx::Module module, GlobalMemory& memory) {
  Program program(std::move(source), std::move(module), memory);
  if (llvm::Error error = program.allocate())
    return error;
  for (auto [index, variable] : llvm::enumerate(program.module_.variables))
    if (program.addresses_[index] && !variable.initializer.empty())
      if (llvm::Error error = program.initialize(variable, program.regionOf(index).bytes))
        return error;
  return program;
}

Program::~Program() {
  for (const uint64_t address : llvm::reverse(allocated_))
    memory_->release(address);
}

llvm::Expected<uint64_t> Program::allocateGlobal(uint64_t size, const std::string& name, MemoryTraits traits) {
  llvm::Expected<Region> region = memory_->allocate(size, name, traits);
  if (!region)
    return region.takeError();
  return allocated_.emplace_back(region->address);
}

llvm::Error Program::allocate() {
  Layout constants{FirstConstant};
  for (const ptx::Variable& variable : module_.variables) {
    std::optional<uint64_t>& address = addresses_.emplace_back();
    if (variable.linkage == ptx::Linkage::Extern)
      continue;
    if (variable.space == Mod::const_) {
      address = constants.add(variable);
    } else if (variable.space == Mod::global) {
      if (llvm::Error error =
              allocateGlobal(sizeOf(variable), variable.name, {.hasHostAddress = variable.managed}).moveInto(address))
        return error;
    }
  }
  if (llvm::any_of(module_.functions, [](const ptx::Function& function) { return function.name == "malloc"; })) {
    llvm::Expected<uint64_t> address = allocateGlobal(Heap::Size, "the heap");
    if (!address)
      return address.takeError();
    heap_ = std::make_unique<Heap>(*address);
  }
  std::optional<Buffer> bank =
      constants.size <= FirstConstant + MaxConstantBytes ? Buffer::allocate(constants.size) : std::nullopt;
  if (!bank)
    return llvm::createStringError("the .const variables take more than 64 KiB");
  constants_ = std::move(*bank);
  return llvm::Error::success();
}

Region Program::regionOf(uint32_t variable) const {
  const uint64_t address = *addresses_[variable];
  if (module_.variables[variable].space == Mod::global)
    return memory_->nearest(address)->region;
  return {windowOf(Space::Const) + address, sizeOf(module_.variables[variable]), constants().at(address)};
}

llvm::Error Program::initialize(const ptx::Variable& variable, std::byte* bytes) {
  std::memcpy(bytes, variable.initializer.data(), variable.initializer.size());
  for (const ptx::Relocation& relocation : variable.relocations) {
    std::optional<uint64_t> target = addressOf(relocation.target);
    const bool ofVariable = relocation.target.kind == ptx::Operand::Kind::Variable;
    if (!target)
      return llvm::createStringError("the initialiser of '" + variable.name + "' needs the address of '" +
                                     module_.variables[relocation.target.index].name +
                                     "', which is not a global or constant variable of this module");
    *target += relocation.target.value;
    if (relocation.generic && ofVariable && module_.variables[relocation.target.index].space == Mod::const_)
      *target += windowOf(Space::Const);
    std::memcpy(bytes + relocation.offset, &*target, relocation.bytes);
  }
  return llvm::Error::success();
}

std::optional<uint64_t> Program::addressOf(const ptx::Operand& symbol) const {
  if (symbol.kind == ptx::Operand::Kind::Variable)
    return addresses_[symbol.index];
  const uint32_t aliased = module_.functions[symbol.index].aliasOf;
  return windowOf(Space::Code) + (aliased != ptx::NoIndex ? aliased : symbol.index) * FunctionSpacing;
}

std::optional<uint32_t> Program::functionAt(uint64_t address) const {
  const uint64_t offset = address - windowOf(Space::Code);
  if (offset % FunctionSpacing != 0 || offset / FunctionSpacing >= module_.functions.size())
    return std::nullopt;
  return offset / FunctionSpacing;
}

} // namespace ferry::sim

// A module made ready to run: its global and constant variables have memory, which lasts from launch to launch.
#pragma once

#include "ptx/parse.h"
#include "sim/heap.h"

#include <llvm/Support/Error.h>

namespace ferry::sim {

uint64_t sizeOf(const ptx::Variable& variable);
uint64_t alignmentOf(const ptx::Variable& variable);

/// Places variables one after another.
struct Layout {
  uint64_t size = 0;
  uint64_t alignment = 1;

  /// Returns the offset.
  uint64_t add(const ptx::Variable& variable);
};

class Program {
public:
  /// No variable is at address 0, which is null.
  static constexpr uint64_t FirstConstant = 256;

  /// The memory must outlive the program.
  static llvm::Expected<Program> load(ptx::Source source, ptx::Module module, GlobalMemory& memory);
  Program(Program&&) noexcept = default;
  Program& operator=(Program&&) = delete;
  ~Program();

  const ptx::Source& source() const { return source_; }
  const ptx::Module& module() const { return module_; }
  const GlobalMemory& memory() const { return *memory_; }
  Region constants() const { return {0, constants_.bytes().size(), constants_.bytes().data(), /*isReadOnly=*/true}; }
  /// Null unless the module declares malloc. Like global memory, it changes as kernels run.
  Heap* heap() const { return heap_.get(); }

  /// Of a function, or of a global or constant variable within its space. None for a variable defined elsewhere.
  std::optional<uint64_t> addressOf(const ptx::Operand& symbol) const;
  /// The bytes of a variable that has an address, and its generic address.
  Region regionOf(uint32_t variable) const;
  /// The index of the function at a generic address.
  std::optional<uint32_t> functionAt(uint64_t address) const;

private:
  Program(ptx::Source source, ptx::Module module, GlobalMemory& memory)
      : source_(std::move(source)), module_(std::move(module)), memory_(&memory) {}
  llvm::Error allocate();
  llvm::Expected<uint64_t> allocateGlobal(uint64_t size, const std::string& name, MemoryTraits traits = {});
  llvm::Error initialize(const ptx::Variable& variable, std::byte* bytes);

  ptx::Source source_;
  ptx::Module module_;
  GlobalMemory* memory_;
  std::vector<std::optional<uint64_t>> addresses_; ///< By variable.
  std::vector<uint64_t> allocated_;
  Buffer constants_;
  std::unique_ptr<Heap> heap_;
};

} // namespace ferry::sim

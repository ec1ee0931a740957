// Checks a launch's arguments against the kernel's signature, and turns them into buffers and parameter bytes.
#pragma once

#include "api/launch_request.h"

#include <deque>

namespace ferry {

class BoundArguments {
public:
  explicit BoundArguments(sim::GlobalMemory& memory) : memory_(memory) {}

  llvm::Expected<std::vector<std::byte>> bind(const ptx::Module& module, const ptx::Function& kernel,
                                              llvm::ArrayRef<ArgumentRequest> arguments);
  llvm::Error saveOutputs() const;

private:
  /// Arguments that name the same file are the same buffer, unless one reads the file and the other replaces it.
  struct Buffer {
    std::string path;
    bool isNew;
    bool isSaved;
    Array array;
    uint64_t address = 0;
  };

  llvm::Error bindParameter(const ptx::Variable& parameter, const ArgumentRequest& argument,
                            llvm::MutableArrayRef<std::byte> bytes);
  llvm::Expected<std::vector<std::byte>> bytesOf(const FieldRequest& field, bool mapByPointer);
  llvm::Expected<const Buffer*> open(const BufferRequest& request);
  llvm::Expected<sim::TensorMap> makeMap(const TensorMapRequest& request);

  sim::GlobalMemory& memory_;
  std::deque<Buffer> buffers_;
};

} // namespace ferry

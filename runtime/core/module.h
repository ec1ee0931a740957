// Modules and their kernels. A library is a module that belongs to no context, and a CUkernel is a CUfunction.
// A module's PTX is decompressed and parsed only when one of its kernels or variables is first used.
#pragma once

#include "core/context.h"
#include "core/fat_binary.h"

#include <ferry/ferry.h>
#include <list>

namespace ferry::cuda {

struct Function;

class Module : public std::enable_shared_from_this<Module> {
public:
  CUmodule handle = nullptr;
  Context* context = nullptr;
  std::string name; ///< For messages, where the code names no source.
  /// The program holds pointers to its managed variables, so a reset must spare it.
  bool hasManagedVariables = false;

  Module() = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module() { unload(); }

  /// Code that stays where it is.
  void add(const DeviceCode& code);
  void addCopy(std::string code);

  /// The PTX of its units, one after another, which is how ferry links them. Fails, having said why, if one has none.
  std::string ptx();
  /// Also fails if ferry cannot read the PTX.
  ferry_module* loaded();
  void unload();
  Architecture architecture() { return loaded(), architecture_; }
  bool hasLineInfo() const { return hasLineInfo_; }

  /// Does not look whether there is such a kernel.
  Function& function(const std::string& kernel);
  /// By its name in the PTX, or null.
  const ferry_kernel* findKernel(const std::string& kernel);
  std::optional<ferry_region> findVariable(const std::string& variable);
  /// For a kernel or a variable that the program has registered, and the PTX lacks.
  [[noreturn]] void failFor(const std::string& symbol, int code) const;
  /// From the cubin for this GPU; 0 if there is none.
  int registersOf(const std::string& kernel);

  void destroy();

private:
  std::string nameOf(const Unit& unit) const;
  const Image& ptxOf(const Unit& unit) const;

  DeviceCode code_;
  /// By nvcc, which may have added its device runtime. That has no PTX, so such units are left out until needed.
  bool wasLinked_ = false;
  std::list<std::string> copies_;
  ferry_module* loaded_ = nullptr;
  int loadError_ = CUDA_SUCCESS;
  Architecture architecture_;
  bool hasLineInfo_ = false;
  std::map<std::string, const ferry_kernel*> kernels_;
  std::map<std::string, CUfunction> functions_;
  std::map<std::string, ferry_region> constants_;
  std::optional<std::map<std::string, int>> registers_;
};

struct Function {
  CUfunction handle = nullptr;
  std::shared_ptr<Module> module;
  std::string name;
  std::map<CUfunction_attribute, int> settings;
  std::optional<ferry_resources> knownResources;

  const ferry_kernel& kernel();
  const ferry_resources& resources();
  int attribute(CUfunction_attribute attribute);
  void setAttribute(CUfunction_attribute attribute, int value);
  /// From the kernel's directive or the attributes; all 0 if it has none.
  ferry_dim3 requiredCluster();
};

std::shared_ptr<Module> moduleOf(const void* handle);
std::shared_ptr<Function> functionOf(const void* handle);
/// Destroys the context's modules. For the primary context, libraries start afresh too.
void unloadModulesOf(const Context& context);

} // namespace ferry::cuda

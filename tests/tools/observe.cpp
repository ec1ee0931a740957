// Runs the first function of the PTX on standard input, on two threads, and prints what an observer sees.
#include "read_ptx.h"
#include "sim/cluster.h"

namespace ferry::sim {
namespace {

class Printer final : public Observer {
  static std::string_view textAt(const Warp& warp, uint32_t pc) {
    const auto [function, statement] = warp.cluster.grid.kernel.origins[pc];
    return warp.cluster.grid.program.module().functions[function].body[statement].variant->text();
  }

  void executed(const Warp& warp, Mask lanes, uint32_t pc) override {
    llvm::outs() << "executed " << textAt(warp, pc) << " in " << hex(lanes) << '\n';
  }
  void accessed(const Warp& /*warp*/, unsigned lane, Access access, Space space, uint64_t address,
                uint64_t size) override {
    llvm::outs() << "lane " << lane << (access == Access::Read ? " reads " : " changes ") << size << " at "
                 << nameOf(space) << ' ' << hex(address) << '\n';
  }
  void issued(const AsyncOperation& operation) override {
    llvm::outs() << "issued " << textAt(*operation.warp, operation.pc) << '\n';
  }
  void completing(const AsyncOperation& /*operation*/, Mask /*lanes*/, bool onlyReads) override {
    llvm::outs() << (onlyReads ? "reading\n" : "completing\n");
  }
  void completed(const AsyncOperation& /*operation*/) override { llvm::outs() << "done\n"; }
};

} // namespace
} // namespace ferry::sim

int main() {
  using namespace ferry;
  ptx::Source source = standardInput();
  ptx::Module module = readPtx(source);
  sim::GlobalMemory memory;
  const sim::Program program = llvm::ExitOnError()(sim::Program::load(std::move(source), std::move(module), memory));
  const sim::Launch launch{.block = {2}, .observe = [](sim::Cluster&) { return std::make_unique<sim::Printer>(); }};
  return sim::launch(program, launch).status == sim::Outcome::Status::Finished ? 0 : 1;
}

// Intrinsics for atomics, caches and address spaces.
#include "codegen/function_selector.h"
#include "codegen/intrinsics/family.h"

namespace ferry::codegen {
namespace {

Parts loadUniform(FunctionSelector& s, const llvm::CallInst& call) {
  Builder& b = s.builder();
  const TypeLayout& layout = s.layoutOf(call.getType());
  const size_t count = layout.packedWidths.size();
  const unsigned bits = layout.packedWidths.front();
  if (!std::has_single_bit(count) || count > 4 || !std::has_single_bit(bits) || bits < 8 || count * bits > 128 ||
      !llvm::all_equal(layout.packedWidths))
    fail("'ldu' cannot load the type " + spell(call.getType()));

  PartVector registers;
  while (registers.size() < count)
    registers.push_back(b.newRegister(bits));
  const Mod vector = count == 4 ? Mod::v4 : when(count == 2, Mod::v2);
  b.emit({Op::ldu, Mod::global, vector, bits == 8 ? Mod::b8 : bitType(bits)},
         {registers, s.addressIn(Global, s.pointer(call.getArgOperand(0)))}, Effect::None);
  return s.keep(regroup(b, registers, layout.widths));
}

constexpr Family Families[] = {
    {.stems = "atomic=atom",
     .words = "add.gen.f=add.$float add.gen.i=add.$unsigned inc.gen.i=inc.$unsigned dec.gen.i=dec.$unsigned "
              "min.gen.i=min.$signed max.gen.i=max.$signed gen.i=$bits",
     .implied = "$space"},
    {.stems = "ldu.global", .select = loadUniform},
    {.stems = "applypriority discard isspacep prefetch prefetchu"},
    {.stems = "prefetch.tensormap", .implied = "$space"},
};

} // namespace

constinit const std::span<const Family> memoryFamilies = Families;

} // namespace ferry::codegen

// Intrinsics for textures and surfaces.
#include "codegen/function_selector.h"
#include "codegen/intrinsics/family.h"

namespace ferry::codegen {
namespace {

Parts handleOf(FunctionSelector& s, const llvm::CallInst& call) {
  const Scalar variable = s.pointer(call.getArgOperand(call.arg_size() - 1)).address;
  if (variable.name != ptx::Operand::Kind::Variable ||
      !llvm::is_contained({Mod::texref, Mod::surfref, Mod::samplerref},
                          s.context().output.ptx.variables[variable.index].type))
    fail("only a variable that !nvvm.annotations marks as a texture, surface or sampler has a handle");
  return s.keep(s.builder().compute({Op::mov, Mod::u64}, {variable}));
}

constexpr std::string_view Words =
    "1d.array=a1d 2d.array=a2d.+coords*3 3d=3d.+coords*3.+dPdx*3.+dPdy*3 cube=cube.+coords*3.+dPdx*3.+dPdy*3 "
    "cube.array=acube.+dPdx*3.+dPdy*3 v4f32=v4.f32 v4s32=v4.s32 v4u32=v4.u32 i8=b8 i16=b16 i32=b32 i64=b64 "
    "v2i8=v2.b8 v2i16=v2.b16 v2i32=v2.b32 v2i64=v2.b64 v4i8=v4.b8 v4i16=v4.b16 v4i32=v4.b32";

constexpr Family Families[] = {
    {.stems = "tex=tex.+sampler tex.unified=tex tld4=tld4.+sampler tld4.unified=tld4 suld=suld.b sust", .words = Words},
    {.stems = "txq suq", .implied = "b32"},
    {.stems = "istypep", .words = "texture=texref sampler=samplerref surface=surfref"},
    {.stems = "texsurf.handle", .select = handleOf},
};

} // namespace

constinit const std::span<const Family> textureFamilies = Families;

} // namespace ferry::codegen

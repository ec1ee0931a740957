// Intrinsics for arithmetic, bit manipulation and conversions.
#include "codegen/function_selector.h"
#include "codegen/intrinsics/family.h"
#include "codegen/select/float.h"

namespace ferry::codegen {
namespace {

Parts move(FunctionSelector& s, const llvm::CallInst& call) {
  const llvm::Value* value = call.getArgOperand(0);
  return call.getType()->isPointerTy() ? s.keepPointer(&call, s.pointer(value)) : s.parts(value);
}

template <unsigned Shift>
Parts wordOfDouble(FunctionSelector& s, const llvm::CallInst& call) {
  return s.keep(slice(s.builder(), s.scalar(call.getArgOperand(0)), Shift, 32));
}

Parts joinWords(FunctionSelector& s, const llvm::CallInst& call) {
  return s.keep(concat(s.builder(), {s.scalar(call.getArgOperand(0)), s.scalar(call.getArgOperand(1))}));
}

Parts plainSquareRoot(FunctionSelector& s, const llvm::CallInst& call) {
  return s.keep(squareRoot(s, call, s.scalar(call.getArgOperand(0))));
}

constexpr std::string_view IntegerSuffixes = "s=s16 us=u16 i=s32 ui=u32 ll=s64 ull=u64";

constexpr Family Families[] = {
    {.stems = "add mul div fma neg rcp sqrt rsqrt sin cos lg2 fmin=min fmax=max div.full=div.full.f32",
     .words = "f=f32 d=f64"},
    {.stems = "ex2 fabs=abs", .implied = "$float"},
    {.stems = "sqrt.f", .select = plainSquareRoot},
    {.stems = "mulhi=mul.hi mul24=mul24.lo sad", .words = IntegerSuffixes},
    {.stems = "idp4a=dp4a", .words = "s=s32 u=u32"},
    {.stems = "idp2a=dp2a", .words = "s=s32 u=u32", .arguments = "a b lo|hi c"},

    {.stems = "bmsk fns prmt", .words = "ecl=ecl.+b=0 ecr=ecr.+b=0 rc8=rc8.+b=0 rc16=rc16.+b=0", .implied = "b32"},
    {.stems = "sext=szext.s32 zext=szext.u32"},
    {.stems = "flo=bfind", .words = "s=$signed u=$unsigned", .arguments = "a -|shiftamt"},
    {.stems = "fshl=shf.l fshr=shf.r", .implied = "$bits", .arguments = "b a c"},
    {.stems = "move internal.addrspace.wrap", .select = move},
    {.stems = "d2i.lo", .select = wordOfDouble<0>},
    {.stems = "d2i.hi", .select = wordOfDouble<32>},
    {.stems = "lohi.i2d", .select = joinWords},

    {.stems = "ceil=cvt.rpi floor=cvt.rmi round=cvt.rni trunc=cvt.rzi saturate=cvt.sat",
     .words = "f=f32.f32 d=f64.f64"},
    {.stems = "f2i=cvt.s32.f32 f2ui=cvt.u32.f32 f2ll=cvt.s64.f32 f2ull=cvt.u64.f32 "
              "d2i=cvt.s32.f64 d2ui=cvt.u32.f64 d2ll=cvt.s64.f64 d2ull=cvt.u64.f64",
     .words = "rn=rni rz=rzi rm=rmi rp=rpi"},
    {.stems = "i2f=cvt.f32.s32 ui2f=cvt.f32.u32 ll2f=cvt.f32.s64 ull2f=cvt.f32.u64 "
              "i2d=cvt.f64.s32 ui2d=cvt.f64.u32 ll2d=cvt.f64.s64 ull2d=cvt.f64.u64 d2f=cvt.f32.f64"},
    {.stems = "f2h=cvt.f16 f2f16=cvt.f16 f2bf16=cvt.bf16 f2tf32=cvt.tf32 ff2f16x2=cvt.f16x2 ff2bf16x2=cvt.bf16x2 "
              "ff.to=cvt f32x4.to=cvt",
     .words = "e4m3x2=satfinite.e4m3x2 e5m2x2=satfinite.e5m2x2",
     .implied = "f32"},
    {.stems = "f16x2.to=cvt.satfinite", .implied = "f16x2"},
    {.stems = "bf16x2.to=cvt", .implied = "bf16x2"},
    {.stems = "e4m3x2.to.f16x2=cvt.f16x2.e4m3x2 e5m2x2.to.f16x2=cvt.f16x2.e5m2x2 e2m1x2.to.f16x2=cvt.f16x2.e2m1x2 "
              "e2m3x2.to.f16x2=cvt.f16x2.e2m3x2 e3m2x2.to.f16x2=cvt.f16x2.e3m2x2 "
              "ue8m0x2.to.bf16x2=cvt.rn.bf16x2.ue8m0x2"},

    {.stems = "lg2.approx.d", .refusal = "PTX has no logarithm of a double; call __nv_log2"},
    {.stems = "bf2h", .refusal = "LLVM gives it no meaning; use fpext and fptrunc"},
};

} // namespace

constinit const std::span<const Family> arithmeticFamilies = Families;

} // namespace ferry::codegen

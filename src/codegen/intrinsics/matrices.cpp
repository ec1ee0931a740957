// Intrinsics for the tensor cores: mma, wmma, wgmma and tcgen05.
#include "codegen/intrinsics/family.h"

namespace ferry::codegen {
namespace {

// PTX names the types of D, A, B and C. LLVM names only enough of them to tell its intrinsics apart.
#define MMA_TYPES                                                                                                      \
  "bf16=f32.bf16.bf16.f32 tf32=f32.tf32.tf32.f32 f64=f64.f64.f64.f64 b1=s32.b1.b1.s32 "                                \
  "s8=s32.s8.s8.s32 u8=s32.u8.u8.s32 s8.u8=s32.s8.u8.s32 u8.s8=s32.u8.s8.s32 "                                         \
  "s4=s32.s4.s4.s32 u4=s32.u4.u4.s32 s4.u4=s32.s4.u4.s32 u4.s4=s32.u4.s4.s32 "

#define TCGEN05_INPUTS "dTmem aTmem aDesc bDesc instrDesc enableInputD metadataTmem "
#define KIND "kind::f16|kind::tf32|kind::f8f6f4|kind::i8 "
#define CTA_GROUP "-|cta_group::1|cta_group::2 "
#define COLLECTOR_A "collector::a::discard|collector::a::lastuse|collector::a::fill|collector::a::use"

constexpr std::string_view Tcgen05Words =
    "shared= tensor=+aTmem scale_d=+scaleInputD zero_col_mask=+zeroColumnMaskDesc "
    "cg1=cta_group::1 cg2=cta_group::2 mxf4=kind::mxf4 mxf4nvf4=kind::mxf4nvf4 mxf8f6f4=kind::mxf8f6f4";

constexpr Family Families[] = {
    {.stems = "ldmatrix stmatrix", .implied = "$space"},
    {.stems = "mma",
     .words = MMA_TYPES "f16.f16=f16.f16.f16.f16 f32.f16=f32.f16.f16.f16 f32.f32=f32.f16.f16.f32 "
                        "mxf4=kind::mxf4 mxf4nvf4=kind::mxf4nvf4 mxf8f6f4=kind::mxf8f6f4 "
                        "scale.1x=scale_vec::1X scale.2x=scale_vec::2X scale.4x=scale_vec::4X",
     .implied = "sync.aligned"},
    {.stems = "wmma.*.load=wmma.load wmma.*.store=wmma.store",
     .words = "stride=+stride",
     .implied = "sync.aligned.$space"},
    {.stems = "wmma.*.mma=wmma.mma", .words = MMA_TYPES, .implied = "sync.aligned"},
    {.stems = "wgmma"},

    {.stems = "tcgen05.alloc=tcgen05.alloc.b32 tcgen05.dealloc=tcgen05.dealloc.b32 "
              "tcgen05.relinq.alloc.permit=tcgen05.relinquish_alloc_permit tcgen05.wait",
     .words = "cg1=cta_group::1 cg2=cta_group::2 shared=shared::cta",
     .implied = "sync.aligned"},
    {.stems = "tcgen05.ld", .implied = "sync.aligned.b32", .arguments = "taddr halfSplitOffset -|pack::16b"},
    {.stems = "tcgen05.st", .implied = "sync.aligned.b32", .arguments = "taddr halfSplitOffset r -|unpack::16b"},
    {.stems = "tcgen05.cp tcgen05.shift tcgen05.fence",
     .words = "cg1=cta_group::1 cg2=cta_group::2 b4x16_p64=b8x16.b4x16_p64 b6x16_p32=b8x16.b6x16_p32"},
    {.stems = "tcgen05.commit",
     .words = "cg1=cta_group::1 cg2=cta_group::2 mc=multicast::cluster shared=",
     .implied = "mbarrier::arrive::one.shared::cluster.b64"},

    {.stems = "tcgen05.mma",
     .words = Tcgen05Words,
     .arguments = TCGEN05_INPUTS "scaleInputD " KIND CTA_GROUP COLLECTOR_A},
    {.stems = "tcgen05.mma.*.disable_output_lane=tcgen05.mma.+disableOutputLane",
     .words = Tcgen05Words,
     .arguments = TCGEN05_INPUTS "scaleInputD disableOutputLane " KIND COLLECTOR_A},
    {.stems = "tcgen05.mma.*.block_scale=tcgen05.mma.block_scale",
     .words = Tcgen05Words,
     .arguments = TCGEN05_INPUTS "scaleATmem scaleBTmem " CTA_GROUP COLLECTOR_A},
    {.stems = "tcgen05.mma.ws",
     .words = Tcgen05Words,
     .implied = "cta_group::1",
     .arguments =
         TCGEN05_INPUTS "zeroColumnMaskDesc " KIND
                        "collector::b0::|collector::b1::|collector::b2::|collector::b3:: discard|lastuse|fill|use"},
};

} // namespace

constinit const std::span<const Family> matrixFamilies = Families;

} // namespace ferry::codegen

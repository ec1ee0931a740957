// Intrinsics for asynchronous copies, and for the mbarriers and tensor maps that they use.
#include "codegen/intrinsics/family.h"

namespace ferry::codegen {
namespace {

constexpr std::string_view OnMbarrier = "mbarrier::complete_tx::bytes";

constexpr Family Families[] = {
    {.stems = "cp.async", .words = "4=+size=4 8=+size=8 16=+size=16 s=+srcSize"},

    {.stems = "cp.async.bulk.global.to.shared.cluster=cp.async.bulk.shared::cluster.global",
     .implied = OnMbarrier,
     .arguments = "dstMem mbar srcMem size ctaMask cachePolicy -|multicast::cluster -|L2::cache_hint"},
    {.stems = "cp.async.bulk.global.to.shared.cta=cp.async.bulk.shared::cta.global",
     .implied = OnMbarrier,
     .arguments = "dstMem mbar srcMem size cachePolicy -|L2::cache_hint"},
    {.stems = "cp.async.bulk.shared.cta.to.cluster=cp.async.bulk.shared::cluster.shared::cta",
     .implied = OnMbarrier,
     .arguments = "dstMem mbar srcMem size"},
    {.stems = "cp.async.bulk.shared.cta.to.global=cp.async.bulk.global.shared::cta",
     .words = "bytemask=cp_mask",
     .implied = "bulk_group",
     .arguments = "dstMem srcMem size cachePolicy -|L2::cache_hint byteMask"},
    {.stems = "cp.async.bulk.prefetch", .implied = "global", .arguments = "srcMem size cachePolicy -|L2::cache_hint"},

    {.stems = "cp.async.bulk.tensor.g2s=cp.async.bulk.tensor.shared::cluster.global",
     .implied = OnMbarrier,
     .arguments = "dstMem mbar tensorMap coords im2colInfo ctaMask cachePolicy -|multicast::cluster -|L2::cache_hint "
                  "-|cta_group::1|cta_group::2"},
    {.stems = "cp.async.bulk.tensor.g2s.cta=cp.async.bulk.tensor.shared::cta.global",
     .implied = OnMbarrier,
     .arguments = "dstMem mbar tensorMap coords im2colInfo cachePolicy -|L2::cache_hint"},
    {.stems = "cp.async.bulk.tensor.s2g=cp.async.bulk.tensor cp.async.bulk.tensor.reduce=cp.reduce.async.bulk.tensor",
     .words = "im2col=im2col_no_offs",
     .implied = "global.shared::cta.bulk_group",
     .arguments = "srcMem tensorMap coords cachePolicy -|L2::cache_hint"},
    {.stems = "cp.async.bulk.tensor.prefetch=cp.async.bulk.prefetch.tensor.L2.global",
     .arguments = "tensorMap coords im2colInfo cachePolicy -|L2::cache_hint"},
    {.stems = "st.bulk"},

    {.stems = "tensormap.replace", .implied = "tile.$space.b1024.b32"},
    {.stems = "tensormap.replace.global.address tensormap.replace.global.stride", .implied = "tile.$space.b1024.b64"},

    // The default ordering and scope stay unsaid, which older PTX versions need.
    {.stems = "mbarrier cp.async.mbarrier",
     .words = "relaxed.scope.cta=relaxed.cta relaxed.scope.cluster=relaxed.cluster scope.cta= "
              "scope.cluster=release.cluster space.cta=shared.+count space.cluster=shared::cluster.+count",
     .implied = "b64"},
    {.stems = "mbarrier.test.wait mbarrier.try.wait",
     .words = "relaxed.scope.cta=relaxed.cta relaxed.scope.cluster=relaxed.cluster scope.cta= "
              "scope.cluster=acquire.cluster space.cta=shared tl=+suspendTimeHint",
     .implied = "b64"},
    {.stems = "mbarrier.expect.tx mbarrier.complete.tx",
     .words = "scope= space.cta=shared space.cluster=shared::cluster",
     .implied = "relaxed.b64"},
};

} // namespace

constinit const std::span<const Family> copyFamilies = Families;

} // namespace ferry::codegen

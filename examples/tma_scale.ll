; Doubles a matrix of floats, one tile of 4 rows by 32 columns per block. The tensor memory accelerator (TMA) fetches
; the tile into shared memory and writes it back, and the block's 128 threads do one multiplication each in between.
;
;   ferry compile -mcpu=sm_90a examples/tma_scale.ll -o tma_scale.ptx

target triple = "nvptx64-nvidia-cuda"

; Address space 3 is the block's shared memory. TMA needs its tile aligned to 128 bytes.
@tile = internal addrspace(3) global [128 x float] poison, align 128
@barrier = internal addrspace(3) global i64 poison, align 8

; Each parameter is a CUtensorMap, which describes a matrix and its tile shape. "nvvm.grid_constant" lets TMA read it
; where it lies, in parameter memory.
define ptx_kernel void @tma_scale(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %source,
                                  ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %destination)
    "nvvm.reqntid"="128" {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %row = mul i32 %block, 4
  %is_leader = icmp eq i32 %thread, 0
  br i1 %is_leader, label %fetch, label %sync

fetch:
  ; The barrier's first phase ends when one thread has arrived and the tile's 512 bytes have landed.
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @barrier, i32 1)
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) @barrier, i32 512)
  ; Coordinates are innermost first. The last two operands are a cache hint and the flag that would enable it.
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(
      ptr addrspace(3) @tile, ptr addrspace(3) @barrier, ptr %source, i32 0, i32 %row, i64 0, i1 false)
  br label %sync

sync:
  ; Nobody may wait on the barrier before the leader has initialised it.
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br label %wait

wait:
  %landed = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) @barrier, i32 0)
  br i1 %landed, label %scale, label %wait

scale:
  %element = getelementptr inbounds float, ptr addrspace(3) @tile, i32 %thread
  %value = load float, ptr addrspace(3) %element
  %doubled = fmul float %value, 2.0
  store float %doubled, ptr addrspace(3) %element
  ; TMA reads memory through another proxy, and sees ordinary stores only after this fence.
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %is_leader, label %write_back, label %done

write_back:
  call void @llvm.nvvm.cp.async.bulk.tensor.s2g.tile.2d(
      ptr addrspace(3) @tile, ptr %destination, i32 0, i32 %row, i64 0, i1 false)
  ; The block must keep its shared memory until TMA has finished reading it.
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  call void @llvm.nvvm.cp.async.bulk.wait.group.read(i32 0)
  br label %done

done:
  ret void
}

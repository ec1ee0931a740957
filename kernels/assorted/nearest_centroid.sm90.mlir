module attributes {gpu.container_module} {
  gpu.module @kernels {
    llvm.mlir.global internal @__wg_nearest_centroid_0() {addr_space = 3 : i32} : !llvm.array<96 x f32>
    llvm.func @nearest_centroid(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr) attributes {gpu.kernel, nvvm.kernel} {
      %0 = llvm.mlir.constant(0.000000e+00 : f32) : f32
      %1 = llvm.mlir.constant(0x7F800000 : f32) : f32
      %2 = llvm.mlir.constant(96 : index) : i64
      %3 = llvm.mlir.addressof @__wg_nearest_centroid_0 : !llvm.ptr<3>
      %4 = llvm.mlir.constant(12 : index) : i64
      %5 = llvm.mlir.constant(8 : index) : i64
      %6 = llvm.mlir.constant(1 : index) : i64
      %7 = llvm.mlir.constant(0 : index) : i64
      %8 = llvm.getelementptr %3[0, 0] : (!llvm.ptr<3>) -> !llvm.ptr<3>, !llvm.array<96 x f32>
      %9 = nvvm.read.ptx.sreg.tid.x : i32
      %10 = llvm.sext %9 : i32 to i64
      %11 = nvvm.read.ptx.sreg.ntid.x : i32
      %12 = llvm.sext %11 : i32 to i64
      %13 = nvvm.read.ptx.sreg.ctaid.x : i32
      %14 = llvm.sext %13 : i32 to i64
      %15 = llvm.mul %14, %12 : i64
      %16 = llvm.add %10, %15 : i64
      llvm.br ^bb1(%10 : i64)
    ^bb1(%17: i64):  // 2 preds: ^bb0, ^bb2
      %18 = llvm.icmp "slt" %17, %2 : i64
      llvm.cond_br %18, ^bb2, ^bb3
    ^bb2:  // pred: ^bb1
      %19 = llvm.udiv %17, %5 : i64
      %20 = llvm.urem %17, %5 : i64
      %21 = llvm.mul %19, %5 overflow<nsw, nuw> : i64
      %22 = llvm.add %21, %20 overflow<nsw, nuw> : i64
      %23 = llvm.getelementptr inbounds|nuw %arg1[%22] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      %24 = llvm.load %23 : !llvm.ptr -> f32
      %25 = llvm.getelementptr inbounds|nuw %8[%22] : (!llvm.ptr<3>, i64) -> !llvm.ptr<3>, f32
      llvm.store %24, %25 : f32, !llvm.ptr<3>
      %26 = llvm.add %17, %12 : i64
      llvm.br ^bb1(%26 : i64)
    ^bb3:  // pred: ^bb1
      nvvm.barrier0
      %27 = llvm.mul %16, %5 : i64
      %28 = llvm.add %27, %7 : i64
      %29 = llvm.getelementptr %arg0[%28] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      %30 = llvm.load %29 {alignment = 4 : i64} : !llvm.ptr -> vector<8xf32>
      llvm.br ^bb4(%7, %1, %7 : i64, f32, i64)
    ^bb4(%31: i64, %32: f32, %33: i64):  // 2 preds: ^bb3, ^bb5
      %34 = llvm.icmp "slt" %31, %4 : i64
      llvm.cond_br %34, ^bb5, ^bb6
    ^bb5:  // pred: ^bb4
      %35 = llvm.mul %31, %5 : i64
      %36 = llvm.add %35, %7 : i64
      %37 = llvm.getelementptr %8[%36] : (!llvm.ptr<3>, i64) -> !llvm.ptr<3>, f32
      %38 = llvm.load %37 {alignment = 4 : i64} : !llvm.ptr<3> -> vector<8xf32>
      %39 = llvm.fsub %30, %38 : vector<8xf32>
      %40 = llvm.fmul %39, %39 : vector<8xf32>
      %41 = "llvm.intr.vector.reduce.fadd"(%0, %40) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<8xf32>) -> f32
      %42 = llvm.fcmp "olt" %41, %32 : f32
      %43 = llvm.select %42, %41, %32 : i1, f32
      %44 = llvm.select %42, %31, %33 : i1, i64
      %45 = llvm.add %31, %6 : i64
      llvm.br ^bb4(%45, %43, %44 : i64, f32, i64)
    ^bb6:  // pred: ^bb4
      %46 = llvm.trunc %33 : i64 to i32
      %47 = llvm.getelementptr inbounds|nuw %arg2[%16] : (!llvm.ptr, i64) -> !llvm.ptr, i32
      llvm.store %46, %47 : i32, !llvm.ptr
      llvm.return
    }
  }
}


module attributes {gpu.container_module} {
  gpu.module @kernels {
    llvm.func @correlate(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr) attributes {gpu.kernel, nvvm.kernel} {
      %0 = llvm.mlir.constant(0.000000e+00 : f32) : f32
      %1 = llvm.mlir.constant(87 : index) : i64
      %2 = llvm.mlir.constant(24 : index) : i64
      %3 = llvm.mlir.constant(1 : index) : i64
      %4 = llvm.mlir.constant(64 : index) : i64
      %5 = llvm.mlir.constant(0 : index) : i64
      %6 = nvvm.read.ptx.sreg.tid.x : i32
      %7 = llvm.sext %6 : i32 to i64
      %8 = nvvm.read.ptx.sreg.ctaid.x : i32
      %9 = llvm.sext %8 : i32 to i64
      llvm.br ^bb1(%5, %0 : i64, f32)
    ^bb1(%10: i64, %11: f32):  // 2 preds: ^bb0, ^bb2
      %12 = llvm.icmp "slt" %10, %2 : i64
      llvm.cond_br %12, ^bb2, ^bb3
    ^bb2:  // pred: ^bb1
      %13 = llvm.add %7, %10 : i64
      %14 = llvm.mul %9, %1 overflow<nsw, nuw> : i64
      %15 = llvm.add %14, %13 overflow<nsw, nuw> : i64
      %16 = llvm.getelementptr inbounds|nuw %arg0[%15] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      %17 = llvm.load %16 : !llvm.ptr -> f32
      %18 = llvm.getelementptr inbounds|nuw %arg1[%10] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      %19 = llvm.load %18 : !llvm.ptr -> f32
      %20 = llvm.fmul %17, %19 : f32
      %21 = llvm.fadd %11, %20 : f32
      %22 = llvm.add %10, %3 : i64
      llvm.br ^bb1(%22, %21 : i64, f32)
    ^bb3:  // pred: ^bb1
      %23 = llvm.mul %9, %4 overflow<nsw, nuw> : i64
      %24 = llvm.add %23, %7 overflow<nsw, nuw> : i64
      %25 = llvm.getelementptr inbounds|nuw %arg2[%24] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      llvm.store %11, %25 : f32, !llvm.ptr
      llvm.return
    }
  }
}


module attributes {gpu.container_module} {
  gpu.module @kernels {
    llvm.func @recurrence(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr, %arg3: i32) attributes {gpu.kernel, nvvm.kernel} {
      %0 = llvm.mlir.constant(0.000000e+00 : f32) : f32
      %1 = llvm.mlir.constant(1 : index) : i64
      %2 = llvm.mlir.constant(64 : index) : i64
      %3 = llvm.mlir.constant(2560 : index) : i64
      %4 = llvm.mlir.constant(0 : index) : i64
      %5 = nvvm.read.ptx.sreg.tid.x : i32
      %6 = llvm.sext %5 : i32 to i64
      %7 = nvvm.read.ptx.sreg.ctaid.x : i32
      %8 = llvm.sext %7 : i32 to i64
      %9 = llvm.sext %arg3 : i32 to i64
      llvm.br ^bb1(%4, %0 : i64, f32)
    ^bb1(%10: i64, %11: f32):  // 2 preds: ^bb0, ^bb2
      %12 = llvm.icmp "slt" %10, %9 : i64
      llvm.cond_br %12, ^bb2, ^bb3
    ^bb2:  // pred: ^bb1
      %13 = llvm.mul %8, %3 overflow<nsw, nuw> : i64
      %14 = llvm.mul %10, %2 overflow<nsw, nuw> : i64
      %15 = llvm.add %13, %14 overflow<nsw, nuw> : i64
      %16 = llvm.add %15, %6 overflow<nsw, nuw> : i64
      %17 = llvm.getelementptr inbounds|nuw %arg0[%16] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      %18 = llvm.load %17 : !llvm.ptr -> f32
      %19 = llvm.getelementptr inbounds|nuw %arg1[%16] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      %20 = llvm.load %19 : !llvm.ptr -> f32
      %21 = llvm.fmul %18, %11 : f32
      %22 = llvm.fadd %21, %20 : f32
      %23 = llvm.getelementptr inbounds|nuw %arg2[%16] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      llvm.store %22, %23 : f32, !llvm.ptr
      %24 = llvm.add %10, %1 : i64
      llvm.br ^bb1(%24, %22 : i64, f32)
    ^bb3:  // pred: ^bb1
      llvm.return
    }
  }
}


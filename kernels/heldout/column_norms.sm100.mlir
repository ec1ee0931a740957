module attributes {gpu.container_module} {
  gpu.module @kernels {
    llvm.func @column_norms(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i32) attributes {gpu.kernel, nvvm.kernel} {
      %0 = llvm.mlir.constant(0.000000e+00 : f32) : f32
      %1 = llvm.mlir.constant(32 : index) : i64
      %2 = llvm.mlir.constant(1 : index) : i64
      %3 = llvm.mlir.constant(96 : index) : i64
      %4 = llvm.mlir.constant(0 : index) : i64
      %5 = nvvm.read.ptx.sreg.tid.x : i32
      %6 = llvm.sext %5 : i32 to i64
      %7 = nvvm.read.ptx.sreg.ctaid.x : i32
      %8 = llvm.sext %7 : i32 to i64
      %9 = llvm.mul %8, %1 overflow<nsw> : i64
      %10 = llvm.add %9, %6 : i64
      %11 = llvm.sext %arg2 : i32 to i64
      llvm.br ^bb1(%4, %0 : i64, f32)
    ^bb1(%12: i64, %13: f32):  // 2 preds: ^bb0, ^bb2
      %14 = llvm.icmp "slt" %12, %11 : i64
      llvm.cond_br %14, ^bb2, ^bb3
    ^bb2:  // pred: ^bb1
      %15 = llvm.mul %12, %3 overflow<nsw, nuw> : i64
      %16 = llvm.add %15, %10 overflow<nsw, nuw> : i64
      %17 = llvm.getelementptr inbounds|nuw %arg0[%16] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      %18 = llvm.load %17 : !llvm.ptr -> f32
      %19 = llvm.fneg %18 : f32
      %20 = llvm.intr.maximum(%18, %19) : (f32, f32) -> f32
      %21 = llvm.intr.maximum(%13, %20) : (f32, f32) -> f32
      %22 = llvm.add %12, %2 : i64
      llvm.br ^bb1(%22, %21 : i64, f32)
    ^bb3:  // pred: ^bb1
      llvm.br ^bb4(%4 : i64)
    ^bb4(%23: i64):  // 2 preds: ^bb3, ^bb5
      %24 = llvm.icmp "slt" %23, %11 : i64
      llvm.cond_br %24, ^bb5, ^bb6
    ^bb5:  // pred: ^bb4
      %25 = llvm.mul %23, %3 overflow<nsw, nuw> : i64
      %26 = llvm.add %25, %10 overflow<nsw, nuw> : i64
      %27 = llvm.getelementptr inbounds|nuw %arg0[%26] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      %28 = llvm.load %27 : !llvm.ptr -> f32
      %29 = llvm.fdiv %28, %13 : f32
      %30 = llvm.getelementptr inbounds|nuw %arg1[%26] : (!llvm.ptr, i64) -> !llvm.ptr, f32
      llvm.store %29, %30 : f32, !llvm.ptr
      %31 = llvm.add %23, %2 : i64
      llvm.br ^bb4(%31 : i64)
    ^bb6:  // pred: ^bb4
      llvm.return
    }
  }
}


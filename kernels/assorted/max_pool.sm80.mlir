module attributes {gpu.container_module} {
  gpu.module @kernels {
    llvm.func @max_pool(%arg0: !llvm.ptr, %arg1: !llvm.ptr) attributes {gpu.kernel, nvvm.kernel} {
      %0 = llvm.mlir.constant(0xFC00 : f16) : f16
      %1 = llvm.mlir.constant(3 : index) : i64
      %2 = llvm.mlir.constant(2 : index) : i64
      %3 = llvm.mlir.constant(-1 : index) : i64
      %4 = llvm.mlir.constant(448 : index) : i64
      %5 = llvm.mlir.constant(14 : index) : i64
      %6 = llvm.mlir.constant(1 : index) : i64
      %7 = llvm.mlir.constant(32 : index) : i64
      %8 = llvm.mlir.constant(224 : index) : i64
      %9 = llvm.mlir.constant(0 : index) : i64
      %10 = nvvm.read.ptx.sreg.tid.x : i32
      %11 = llvm.sext %10 : i32 to i64
      %12 = nvvm.read.ptx.sreg.ctaid.x : i32
      %13 = llvm.sext %12 : i32 to i64
      %14 = nvvm.read.ptx.sreg.ctaid.y : i32
      %15 = llvm.sext %14 : i32 to i64
      llvm.br ^bb1(%9, %0 : i64, f16)
    ^bb1(%16: i64, %17: f16):  // 2 preds: ^bb0, ^bb9
      %18 = llvm.icmp "slt" %16, %1 : i64
      llvm.cond_br %18, ^bb2, ^bb10
    ^bb2:  // pred: ^bb1
      llvm.br ^bb3(%9, %17 : i64, f16)
    ^bb3(%19: i64, %20: f16):  // 2 preds: ^bb2, ^bb8
      %21 = llvm.icmp "slt" %19, %1 : i64
      llvm.cond_br %21, ^bb4, ^bb9
    ^bb4:  // pred: ^bb3
      %22 = llvm.mul %15, %2 overflow<nsw> : i64
      %23 = llvm.add %22, %16 : i64
      %24 = llvm.add %23, %3 : i64
      %25 = llvm.mul %13, %2 overflow<nsw> : i64
      %26 = llvm.add %25, %19 : i64
      %27 = llvm.add %26, %3 : i64
      %28 = llvm.icmp "ult" %24, %5 : i64
      %29 = llvm.icmp "ult" %27, %5 : i64
      %30 = llvm.and %28, %29 : i1
      llvm.cond_br %30, ^bb5, ^bb6
    ^bb5:  // pred: ^bb4
      %31 = llvm.mul %24, %4 overflow<nsw, nuw> : i64
      %32 = llvm.mul %27, %7 overflow<nsw, nuw> : i64
      %33 = llvm.add %31, %32 overflow<nsw, nuw> : i64
      %34 = llvm.add %33, %11 overflow<nsw, nuw> : i64
      %35 = llvm.getelementptr inbounds|nuw %arg0[%34] : (!llvm.ptr, i64) -> !llvm.ptr, f16
      %36 = llvm.load %35 : !llvm.ptr -> f16
      llvm.br ^bb7(%36 : f16)
    ^bb6:  // pred: ^bb4
      llvm.br ^bb7(%0 : f16)
    ^bb7(%37: f16):  // 2 preds: ^bb5, ^bb6
      llvm.br ^bb8
    ^bb8:  // pred: ^bb7
      %38 = llvm.intr.maximum(%20, %37) : (f16, f16) -> f16
      %39 = llvm.add %19, %6 : i64
      llvm.br ^bb3(%39, %38 : i64, f16)
    ^bb9:  // pred: ^bb3
      %40 = llvm.add %16, %6 : i64
      llvm.br ^bb1(%40, %20 : i64, f16)
    ^bb10:  // pred: ^bb1
      %41 = llvm.mul %15, %8 overflow<nsw, nuw> : i64
      %42 = llvm.mul %13, %7 overflow<nsw, nuw> : i64
      %43 = llvm.add %41, %42 overflow<nsw, nuw> : i64
      %44 = llvm.add %43, %11 overflow<nsw, nuw> : i64
      %45 = llvm.getelementptr inbounds|nuw %arg1[%44] : (!llvm.ptr, i64) -> !llvm.ptr, f16
      llvm.store %17, %45 : f16, !llvm.ptr
      llvm.return
    }
  }
}


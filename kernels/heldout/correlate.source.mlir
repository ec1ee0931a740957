// The correlation of each signal with a filter of 24 taps.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @correlate(%signals: memref<6x87xf32>, %taps: memref<24xf32>, %out: memref<6x64xf32>) kernel {
      %zero = arith.constant 0.0 : f32
      %lag = gpu.thread_id x
      %signal = gpu.block_id x
      %sum = affine.for %tap = 0 to 24 iter_args(%so_far = %zero) -> f32 {
        %at = arith.addi %lag, %tap : index
        %x = memref.load %signals[%signal, %at] : memref<6x87xf32>
        %weight = memref.load %taps[%tap] : memref<24xf32>
        %product = arith.mulf %x, %weight : f32
        %next = arith.addf %so_far, %product : f32
        affine.yield %next : f32
      }
      memref.store %sum, %out[%signal, %lag] : memref<6x64xf32>
      gpu.return
    }
  }
}

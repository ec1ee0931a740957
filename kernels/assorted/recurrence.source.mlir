// A gated linear recurrence over time, with a thread for each channel.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @recurrence(%gates: memref<2x40x64xf32>, %inputs: memref<2x40x64xf32>, %out: memref<2x40x64xf32>,
                         %steps: i32) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %zero = arith.constant 0.0 : f32
      %channel = gpu.thread_id x
      %batch = gpu.block_id x
      %count = arith.index_cast %steps : i32 to index
      %last = scf.for %step = %c0 to %count step %c1 iter_args(%state = %zero) -> f32 {
        %gate = memref.load %gates[%batch, %step, %channel] : memref<2x40x64xf32>
        %input = memref.load %inputs[%batch, %step, %channel] : memref<2x40x64xf32>
        %kept = arith.mulf %gate, %state : f32
        %next = arith.addf %kept, %input : f32
        memref.store %next, %out[%batch, %step, %channel] : memref<2x40x64xf32>
        scf.yield %next : f32
      }
      gpu.return
    }
  }
}

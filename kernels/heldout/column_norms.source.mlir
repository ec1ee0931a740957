// Scales each column of a matrix to a largest magnitude of one, in two passes.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @column_norms(%matrix: memref<50x96xf32>, %out: memref<50x96xf32>, %rows: i32) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %zero = arith.constant 0.0 : f32
      %thread = gpu.thread_id x
      %block = gpu.block_id x
      %column = affine.apply affine_map<(a, b) -> (32 * a + b)>(%block, %thread)
      %count = arith.index_cast %rows : i32 to index
      %largest = scf.for %row = %c0 to %count step %c1 iter_args(%so_far = %zero) -> f32 {
        %value = memref.load %matrix[%row, %column] : memref<50x96xf32>
        %negated = arith.negf %value : f32
        %magnitude = arith.maximumf %value, %negated : f32
        %larger = arith.maximumf %so_far, %magnitude : f32
        scf.yield %larger : f32
      }
      scf.for %row = %c0 to %count step %c1 {
        %value = memref.load %matrix[%row, %column] : memref<50x96xf32>
        %scaled = arith.divf %value, %largest : f32
        memref.store %scaled, %out[%row, %column] : memref<50x96xf32>
      }
      gpu.return
    }
  }
}

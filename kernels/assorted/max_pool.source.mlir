// 3x3 max pooling of half-precision channels, with stride 2 and padding 1.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @max_pool(%image: memref<14x14x32xf16>, %out: memref<7x7x32xf16>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 3 : index
      %c14 = arith.constant 14 : index
      %lowest = arith.constant 0xFC00 : f16
      %channel = gpu.thread_id x
      %x = gpu.block_id x
      %y = gpu.block_id y
      %largest = scf.for %dy = %c0 to %c3 step %c1 iter_args(%above = %lowest) -> f16 {
        %through_row = scf.for %dx = %c0 to %c3 step %c1 iter_args(%so_far = %above) -> f16 {
          %row = affine.apply affine_map<(a, b) -> (2 * a + b - 1)>(%y, %dy)
          %column = affine.apply affine_map<(a, b) -> (2 * a + b - 1)>(%x, %dx)
          %row_inside = arith.cmpi ult, %row, %c14 : index
          %column_inside = arith.cmpi ult, %column, %c14 : index
          %inside = arith.andi %row_inside, %column_inside : i1
          %value = scf.if %inside -> f16 {
            %loaded = memref.load %image[%row, %column, %channel] : memref<14x14x32xf16>
            scf.yield %loaded : f16
          } else {
            scf.yield %lowest : f16
          }
          %larger = arith.maximumf %so_far, %value : f16
          scf.yield %larger : f16
        }
        scf.yield %through_row : f16
      }
      memref.store %largest, %out[%y, %x, %channel] : memref<7x7x32xf16>
      gpu.return
    }
  }
}

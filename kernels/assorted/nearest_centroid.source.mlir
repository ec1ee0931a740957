// The assignment step of k-means: the nearest of 12 centroids, which are first copied to shared memory.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @nearest_centroid(%points: memref<128x8xf32>, %centroids: memref<12x8xf32>, %labels: memref<128xi32>)
        workgroup(%cache: memref<12x8xf32, #gpu.address_space<workgroup>>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      %c12 = arith.constant 12 : index
      %c96 = arith.constant 96 : index
      %far = arith.constant 0x7F800000 : f32
      %thread = gpu.thread_id x
      %threads = gpu.block_dim x
      %id = gpu.global_id x
      scf.for %i = %thread to %c96 step %threads {
        %row = arith.divui %i, %c8 : index
        %column = arith.remui %i, %c8 : index
        %value = memref.load %centroids[%row, %column] : memref<12x8xf32>
        memref.store %value, %cache[%row, %column] : memref<12x8xf32, #gpu.address_space<workgroup>>
      }
      gpu.barrier
      %point = vector.load %points[%id, %c0] : memref<128x8xf32>, vector<8xf32>
      %best:2 = scf.for %k = %c0 to %c12 step %c1 iter_args(%least = %far, %label = %c0) -> (f32, index) {
        %centroid = vector.load %cache[%k, %c0] : memref<12x8xf32, #gpu.address_space<workgroup>>, vector<8xf32>
        %offset = arith.subf %point, %centroid : vector<8xf32>
        %squares = arith.mulf %offset, %offset : vector<8xf32>
        %distance = vector.reduction <add>, %squares : vector<8xf32> into f32
        %nearer = arith.cmpf olt, %distance, %least : f32
        %new_least = arith.select %nearer, %distance, %least : f32
        %new_label = arith.select %nearer, %k, %label : index
        scf.yield %new_least, %new_label : f32, index
      }
      %result = arith.index_cast %best#1 : index to i32
      memref.store %result, %labels[%id] : memref<128xi32>
      gpu.return
    }
  }
}

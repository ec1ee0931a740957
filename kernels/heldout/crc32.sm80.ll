; ModuleID = 'crc32.cu'
source_filename = "crc32.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@_ZZ5crc32E5table = internal unnamed_addr addrspace(3) global [256 x i32] undef, align 4

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @crc32(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef writeonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %6 = icmp samesign ult i32 %5, 256
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br i1 %6, label %8, label %49

8:                                                ; preds = %4, %8
  %9 = phi i32 [ %47, %8 ], [ %5, %4 ]
  %10 = lshr i32 %9, 1
  %11 = and i32 %9, 1
  %12 = icmp eq i32 %11, 0
  %13 = select i1 %12, i32 0, i32 -306674912
  %14 = xor i32 %13, %10
  %15 = lshr i32 %14, 1
  %16 = and i32 %9, 2
  %17 = icmp eq i32 %16, 0
  %18 = select i1 %17, i32 0, i32 -306674912
  %19 = xor i32 %18, %15
  %20 = lshr i32 %19, 6
  %21 = and i32 %9, 4
  %22 = icmp eq i32 %21, 0
  %23 = select i1 %22, i32 0, i32 124634137
  %24 = xor i32 %23, %20
  %25 = and i32 %9, 8
  %26 = icmp eq i32 %25, 0
  %27 = select i1 %26, i32 0, i32 249268274
  %28 = xor i32 %27, %24
  %29 = and i32 %9, 16
  %30 = icmp eq i32 %29, 0
  %31 = select i1 %30, i32 0, i32 498536548
  %32 = xor i32 %31, %28
  %33 = and i32 %9, 32
  %34 = icmp eq i32 %33, 0
  %35 = select i1 %34, i32 0, i32 997073096
  %36 = xor i32 %35, %32
  %37 = and i32 %14, 32
  %38 = icmp eq i32 %37, 0
  %39 = select i1 %38, i32 0, i32 1994146192
  %40 = xor i32 %39, %36
  %41 = and i32 %19, 32
  %42 = icmp eq i32 %41, 0
  %43 = select i1 %42, i32 0, i32 -306674912
  %44 = xor i32 %43, %40
  %45 = zext nneg i32 %9 to i64
  %46 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5crc32E5table to ptr), i64 %45
  store i32 %44, ptr %46, align 4, !tbaa !3
  %47 = add nuw nsw i32 %9, %7
  %48 = icmp samesign ult i32 %47, 256
  br i1 %48, label %8, label %49, !llvm.loop !7

49:                                               ; preds = %8, %4
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %50 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %51 = mul i32 %50, %7
  %52 = add i32 %51, %5
  %53 = sext i32 %52 to i64
  %54 = getelementptr inbounds i32, ptr %1, i64 %53
  %55 = load i32, ptr %54, align 4, !tbaa !3
  %56 = icmp sgt i32 %55, 0
  br i1 %56, label %57, label %90

57:                                               ; preds = %49
  %58 = mul nsw i32 %3, %52
  %59 = and i32 %55, 3
  %60 = icmp ult i32 %55, 4
  br i1 %60, label %65, label %61

61:                                               ; preds = %57
  %62 = and i32 %55, 2147483644
  br label %93

63:                                               ; preds = %93
  %64 = icmp eq i32 %59, 0
  br i1 %64, label %87, label %65

65:                                               ; preds = %63, %57
  %66 = phi i32 [ 0, %57 ], [ %144, %63 ]
  %67 = phi i32 [ -1, %57 ], [ %143, %63 ]
  %68 = icmp ne i32 %59, 0
  tail call void @llvm.assume(i1 %68)
  br label %69

69:                                               ; preds = %69, %65
  %70 = phi i32 [ %66, %65 ], [ %84, %69 ]
  %71 = phi i32 [ %67, %65 ], [ %83, %69 ]
  %72 = phi i32 [ 0, %65 ], [ %85, %69 ]
  %73 = add nsw i32 %70, %58
  %74 = sext i32 %73 to i64
  %75 = getelementptr inbounds i8, ptr %0, i64 %74
  %76 = load i8, ptr %75, align 1, !tbaa !9
  %77 = trunc i32 %71 to i8
  %78 = xor i8 %76, %77
  %79 = zext i8 %78 to i64
  %80 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5crc32E5table to ptr), i64 %79
  %81 = load i32, ptr %80, align 4, !tbaa !3
  %82 = lshr i32 %71, 8
  %83 = xor i32 %81, %82
  %84 = add nuw nsw i32 %70, 1
  %85 = add i32 %72, 1
  %86 = icmp eq i32 %85, %59
  br i1 %86, label %87, label %69, !llvm.loop !10

87:                                               ; preds = %69, %63
  %88 = phi i32 [ %143, %63 ], [ %83, %69 ]
  %89 = xor i32 %88, -1
  br label %90

90:                                               ; preds = %87, %49
  %91 = phi i32 [ 0, %49 ], [ %89, %87 ]
  %92 = getelementptr inbounds i32, ptr %2, i64 %53
  store i32 %91, ptr %92, align 4, !tbaa !3
  ret void

93:                                               ; preds = %93, %61
  %94 = phi i32 [ 0, %61 ], [ %144, %93 ]
  %95 = phi i32 [ -1, %61 ], [ %143, %93 ]
  %96 = phi i32 [ 0, %61 ], [ %145, %93 ]
  %97 = add nsw i32 %94, %58
  %98 = sext i32 %97 to i64
  %99 = getelementptr inbounds i8, ptr %0, i64 %98
  %100 = load i8, ptr %99, align 1, !tbaa !9
  %101 = trunc i32 %95 to i8
  %102 = xor i8 %100, %101
  %103 = zext i8 %102 to i64
  %104 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5crc32E5table to ptr), i64 %103
  %105 = load i32, ptr %104, align 4, !tbaa !3
  %106 = lshr i32 %95, 8
  %107 = xor i32 %105, %106
  %108 = or disjoint i32 %94, 1
  %109 = add nsw i32 %108, %58
  %110 = sext i32 %109 to i64
  %111 = getelementptr inbounds i8, ptr %0, i64 %110
  %112 = load i8, ptr %111, align 1, !tbaa !9
  %113 = trunc i32 %107 to i8
  %114 = xor i8 %112, %113
  %115 = zext i8 %114 to i64
  %116 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5crc32E5table to ptr), i64 %115
  %117 = load i32, ptr %116, align 4, !tbaa !3
  %118 = lshr i32 %107, 8
  %119 = xor i32 %117, %118
  %120 = or disjoint i32 %94, 2
  %121 = add nsw i32 %120, %58
  %122 = sext i32 %121 to i64
  %123 = getelementptr inbounds i8, ptr %0, i64 %122
  %124 = load i8, ptr %123, align 1, !tbaa !9
  %125 = trunc i32 %119 to i8
  %126 = xor i8 %124, %125
  %127 = zext i8 %126 to i64
  %128 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5crc32E5table to ptr), i64 %127
  %129 = load i32, ptr %128, align 4, !tbaa !3
  %130 = lshr i32 %119, 8
  %131 = xor i32 %129, %130
  %132 = or disjoint i32 %94, 3
  %133 = add nsw i32 %132, %58
  %134 = sext i32 %133 to i64
  %135 = getelementptr inbounds i8, ptr %0, i64 %134
  %136 = load i8, ptr %135, align 1, !tbaa !9
  %137 = trunc i32 %131 to i8
  %138 = xor i8 %136, %137
  %139 = zext i8 %138 to i64
  %140 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5crc32E5table to ptr), i64 %139
  %141 = load i32, ptr %140, align 4, !tbaa !3
  %142 = lshr i32 %131, 8
  %143 = xor i32 %141, %142
  %144 = add nuw nsw i32 %94, 4
  %145 = add i32 %96, 4
  %146 = icmp eq i32 %145, %62
  br i1 %146, label %63, label %93, !llvm.loop !12
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #3

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx87,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { convergent nocallback nounwind }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.module.flags = !{!0, !1, !2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C++ TBAA"}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!5, !5, i64 0}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.unroll.disable"}
!12 = distinct !{!12, !8}

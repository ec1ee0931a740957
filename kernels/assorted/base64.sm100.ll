; ModuleID = 'base64.cu'
source_filename = "base64.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite)
define dso_local ptx_kernel void @base64(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #0 {
  %4 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %6 = mul i32 %4, %5
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %8 = add i32 %6, %7
  %9 = sext i32 %8 to i64
  %10 = mul nsw i64 %9, 3
  %11 = icmp ult i64 %10, %2
  br i1 %11, label %12, label %16

12:                                               ; preds = %3
  %13 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %14 = mul i32 %13, %5
  %15 = zext i32 %14 to i64
  br label %17

16:                                               ; preds = %118, %3
  ret void

17:                                               ; preds = %12, %118
  %18 = phi i64 [ %10, %12 ], [ %122, %118 ]
  %19 = phi i64 [ %9, %12 ], [ %121, %118 ]
  %20 = sub nuw i64 %2, %18
  %21 = getelementptr inbounds nuw i8, ptr %0, i64 %18
  %22 = load i8, ptr %21, align 1, !tbaa !7
  %23 = icmp ugt i64 %20, 1
  br i1 %23, label %24, label %28

24:                                               ; preds = %17
  %25 = getelementptr inbounds nuw i8, ptr %21, i64 1
  %26 = load i8, ptr %25, align 1, !tbaa !7
  %27 = zext i8 %26 to i32
  br label %28

28:                                               ; preds = %17, %24
  %29 = phi i32 [ %27, %24 ], [ 0, %17 ]
  %30 = icmp ugt i64 %20, 2
  br i1 %30, label %31, label %35

31:                                               ; preds = %28
  %32 = getelementptr inbounds nuw i8, ptr %21, i64 2
  %33 = load i8, ptr %32, align 1, !tbaa !7
  %34 = zext i8 %33 to i32
  br label %35

35:                                               ; preds = %28, %31
  %36 = phi i32 [ %34, %31 ], [ 0, %28 ]
  %37 = lshr i8 %22, 2
  %38 = icmp ult i8 %22, 104
  br i1 %38, label %39, label %41

39:                                               ; preds = %35
  %40 = add nuw nsw i8 %37, 65
  br label %52

41:                                               ; preds = %35
  %42 = icmp ult i8 %22, -48
  br i1 %42, label %43, label %45

43:                                               ; preds = %41
  %44 = add nuw nsw i8 %37, 71
  br label %52

45:                                               ; preds = %41
  %46 = icmp samesign ult i8 %22, -8
  br i1 %46, label %47, label %49

47:                                               ; preds = %45
  %48 = add nsw i8 %37, -4
  br label %52

49:                                               ; preds = %45
  %50 = icmp eq i8 %37, 62
  %51 = select i1 %50, i8 43, i8 47
  br label %52

52:                                               ; preds = %39, %43, %47, %49
  %53 = phi i8 [ %40, %39 ], [ %44, %43 ], [ %48, %47 ], [ %51, %49 ]
  %54 = shl i64 %19, 2
  %55 = getelementptr inbounds nuw i8, ptr %1, i64 %54
  store i8 %53, ptr %55, align 1, !tbaa !7
  %56 = shl i8 %22, 4
  %57 = and i8 %56, 48
  %58 = lshr i32 %29, 4
  %59 = trunc nuw nsw i32 %58 to i8
  %60 = or disjoint i8 %57, %59
  %61 = icmp samesign ult i8 %60, 26
  br i1 %61, label %62, label %64

62:                                               ; preds = %52
  %63 = add nuw nsw i8 %60, 65
  br label %75

64:                                               ; preds = %52
  %65 = icmp samesign ult i8 %60, 52
  br i1 %65, label %66, label %68

66:                                               ; preds = %64
  %67 = add nuw nsw i8 %60, 71
  br label %75

68:                                               ; preds = %64
  %69 = icmp samesign ult i8 %60, 62
  br i1 %69, label %70, label %72

70:                                               ; preds = %68
  %71 = add nsw i8 %60, -4
  br label %75

72:                                               ; preds = %68
  %73 = icmp eq i8 %60, 62
  %74 = select i1 %73, i8 43, i8 47
  br label %75

75:                                               ; preds = %62, %66, %70, %72
  %76 = phi i8 [ %63, %62 ], [ %67, %66 ], [ %71, %70 ], [ %74, %72 ]
  %77 = getelementptr inbounds nuw i8, ptr %55, i64 1
  store i8 %76, ptr %77, align 1, !tbaa !7
  br i1 %23, label %78, label %98

78:                                               ; preds = %75
  %79 = shl nuw nsw i32 %29, 2
  %80 = and i32 %79, 60
  %81 = lshr i32 %36, 6
  %82 = or disjoint i32 %81, %80
  %83 = trunc nuw nsw i32 %82 to i8
  %84 = icmp samesign ult i32 %82, 26
  br i1 %84, label %85, label %87

85:                                               ; preds = %78
  %86 = add nuw nsw i8 %83, 65
  br label %98

87:                                               ; preds = %78
  %88 = icmp samesign ult i32 %80, 52
  br i1 %88, label %89, label %91

89:                                               ; preds = %87
  %90 = add nuw nsw i8 %83, 71
  br label %98

91:                                               ; preds = %87
  %92 = icmp samesign ult i32 %82, 62
  br i1 %92, label %93, label %95

93:                                               ; preds = %91
  %94 = add nsw i8 %83, -4
  br label %98

95:                                               ; preds = %91
  %96 = icmp eq i32 %82, 62
  %97 = select i1 %96, i8 43, i8 47
  br label %98

98:                                               ; preds = %95, %93, %89, %85, %75
  %99 = phi i8 [ 61, %75 ], [ %86, %85 ], [ %90, %89 ], [ %94, %93 ], [ %97, %95 ]
  %100 = getelementptr inbounds nuw i8, ptr %55, i64 2
  store i8 %99, ptr %100, align 1, !tbaa !7
  br i1 %30, label %101, label %118

101:                                              ; preds = %98
  %102 = trunc nuw i32 %36 to i8
  %103 = and i8 %102, 63
  %104 = icmp samesign ult i8 %103, 26
  br i1 %104, label %105, label %107

105:                                              ; preds = %101
  %106 = add nuw nsw i8 %103, 65
  br label %118

107:                                              ; preds = %101
  %108 = icmp samesign ult i8 %103, 52
  br i1 %108, label %109, label %111

109:                                              ; preds = %107
  %110 = add nuw nsw i8 %103, 71
  br label %118

111:                                              ; preds = %107
  %112 = icmp samesign ult i8 %103, 62
  br i1 %112, label %113, label %115

113:                                              ; preds = %111
  %114 = add nsw i8 %103, -4
  br label %118

115:                                              ; preds = %111
  %116 = icmp eq i8 %103, 62
  %117 = select i1 %116, i8 43, i8 47
  br label %118

118:                                              ; preds = %115, %113, %109, %105, %98
  %119 = phi i8 [ 61, %98 ], [ %106, %105 ], [ %110, %109 ], [ %114, %113 ], [ %117, %115 ]
  %120 = getelementptr inbounds nuw i8, ptr %55, i64 3
  store i8 %119, ptr %120, align 1, !tbaa !7
  %121 = add i64 %19, %15
  %122 = mul i64 %121, 3
  %123 = icmp ult i64 %122, %2
  br i1 %123, label %17, label %16, !llvm.loop !8
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, -2147483648) i32 @llvm.nvvm.read.ptx.sreg.nctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #1

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_100a" "target-features"="+ptx88,+sm_100a" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C++ TBAA"}
!7 = !{!5, !5, i64 0}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.mustprogress"}

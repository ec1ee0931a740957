; ModuleID = 'radix_scatter.cu'
source_filename = "radix_scatter.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@_ZZ13radix_scatterE6counts = internal unnamed_addr addrspace(3) global [16 x [8 x i32]] undef, align 4

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @radix_scatter(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %5 = lshr i32 %4, 5
  %6 = and i32 %4, 31
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %9 = mul i32 %7, %8
  %10 = add i32 %9, %4
  %11 = sext i32 %10 to i64
  %12 = getelementptr inbounds i32, ptr %0, i64 %11
  %13 = load i32, ptr %12, align 4, !tbaa !3
  %14 = lshr i32 %13, %2
  %15 = and i32 %14, 15
  %16 = shl nsw i32 -1, %6
  %17 = xor i32 %16, -1
  %18 = icmp eq i32 %6, 0
  %19 = zext nneg i32 %5 to i64
  %20 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %19
  %21 = icmp eq i32 %15, 0
  %22 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %21)
  %23 = and i32 %22, %17
  %24 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %23)
  %25 = select i1 %21, i32 %24, i32 0
  br i1 %18, label %26, label %28

26:                                               ; preds = %3
  %27 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %22)
  store i32 %27, ptr %20, align 4, !tbaa !3
  br label %28

28:                                               ; preds = %26, %3
  %29 = icmp eq i32 %15, 1
  %30 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %29)
  %31 = and i32 %30, %17
  %32 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %31)
  %33 = select i1 %29, i32 %32, i32 %25
  br i1 %18, label %34, label %37

34:                                               ; preds = %28
  %35 = getelementptr inbounds nuw i8, ptr %20, i64 32
  %36 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %30)
  store i32 %36, ptr %35, align 4, !tbaa !3
  br label %37

37:                                               ; preds = %34, %28
  %38 = icmp eq i32 %15, 2
  %39 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %38)
  %40 = and i32 %39, %17
  %41 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %40)
  %42 = select i1 %38, i32 %41, i32 %33
  br i1 %18, label %43, label %46

43:                                               ; preds = %37
  %44 = getelementptr inbounds nuw i8, ptr %20, i64 64
  %45 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %39)
  store i32 %45, ptr %44, align 4, !tbaa !3
  br label %46

46:                                               ; preds = %43, %37
  %47 = icmp eq i32 %15, 3
  %48 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %47)
  %49 = and i32 %48, %17
  %50 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %49)
  %51 = select i1 %47, i32 %50, i32 %42
  br i1 %18, label %52, label %55

52:                                               ; preds = %46
  %53 = getelementptr inbounds nuw i8, ptr %20, i64 96
  %54 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %48)
  store i32 %54, ptr %53, align 4, !tbaa !3
  br label %55

55:                                               ; preds = %52, %46
  %56 = icmp eq i32 %15, 4
  %57 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %56)
  %58 = and i32 %57, %17
  %59 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %58)
  %60 = select i1 %56, i32 %59, i32 %51
  br i1 %18, label %61, label %64

61:                                               ; preds = %55
  %62 = getelementptr inbounds nuw i8, ptr %20, i64 128
  %63 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %57)
  store i32 %63, ptr %62, align 4, !tbaa !3
  br label %64

64:                                               ; preds = %61, %55
  %65 = icmp eq i32 %15, 5
  %66 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %65)
  %67 = and i32 %66, %17
  %68 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %67)
  %69 = select i1 %65, i32 %68, i32 %60
  br i1 %18, label %70, label %73

70:                                               ; preds = %64
  %71 = getelementptr inbounds nuw i8, ptr %20, i64 160
  %72 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %66)
  store i32 %72, ptr %71, align 4, !tbaa !3
  br label %73

73:                                               ; preds = %70, %64
  %74 = icmp eq i32 %15, 6
  %75 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %74)
  %76 = and i32 %75, %17
  %77 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %76)
  %78 = select i1 %74, i32 %77, i32 %69
  br i1 %18, label %79, label %82

79:                                               ; preds = %73
  %80 = getelementptr inbounds nuw i8, ptr %20, i64 192
  %81 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %75)
  store i32 %81, ptr %80, align 4, !tbaa !3
  br label %82

82:                                               ; preds = %79, %73
  %83 = icmp eq i32 %15, 7
  %84 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %83)
  %85 = and i32 %84, %17
  %86 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %85)
  %87 = select i1 %83, i32 %86, i32 %78
  br i1 %18, label %88, label %91

88:                                               ; preds = %82
  %89 = getelementptr inbounds nuw i8, ptr %20, i64 224
  %90 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %84)
  store i32 %90, ptr %89, align 4, !tbaa !3
  br label %91

91:                                               ; preds = %88, %82
  %92 = icmp eq i32 %15, 8
  %93 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %92)
  %94 = and i32 %93, %17
  %95 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %94)
  %96 = select i1 %92, i32 %95, i32 %87
  br i1 %18, label %97, label %100

97:                                               ; preds = %91
  %98 = getelementptr inbounds nuw i8, ptr %20, i64 256
  %99 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %93)
  store i32 %99, ptr %98, align 4, !tbaa !3
  br label %100

100:                                              ; preds = %97, %91
  %101 = icmp eq i32 %15, 9
  %102 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %101)
  %103 = and i32 %102, %17
  %104 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %103)
  %105 = select i1 %101, i32 %104, i32 %96
  br i1 %18, label %106, label %109

106:                                              ; preds = %100
  %107 = getelementptr inbounds nuw i8, ptr %20, i64 288
  %108 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %102)
  store i32 %108, ptr %107, align 4, !tbaa !3
  br label %109

109:                                              ; preds = %106, %100
  %110 = icmp eq i32 %15, 10
  %111 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %110)
  %112 = and i32 %111, %17
  %113 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %112)
  %114 = select i1 %110, i32 %113, i32 %105
  br i1 %18, label %115, label %118

115:                                              ; preds = %109
  %116 = getelementptr inbounds nuw i8, ptr %20, i64 320
  %117 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %111)
  store i32 %117, ptr %116, align 4, !tbaa !3
  br label %118

118:                                              ; preds = %115, %109
  %119 = icmp eq i32 %15, 11
  %120 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %119)
  %121 = and i32 %120, %17
  %122 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %121)
  %123 = select i1 %119, i32 %122, i32 %114
  br i1 %18, label %124, label %127

124:                                              ; preds = %118
  %125 = getelementptr inbounds nuw i8, ptr %20, i64 352
  %126 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %120)
  store i32 %126, ptr %125, align 4, !tbaa !3
  br label %127

127:                                              ; preds = %124, %118
  %128 = icmp eq i32 %15, 12
  %129 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %128)
  %130 = and i32 %129, %17
  %131 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %130)
  %132 = select i1 %128, i32 %131, i32 %123
  br i1 %18, label %133, label %136

133:                                              ; preds = %127
  %134 = getelementptr inbounds nuw i8, ptr %20, i64 384
  %135 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %129)
  store i32 %135, ptr %134, align 4, !tbaa !3
  br label %136

136:                                              ; preds = %133, %127
  %137 = icmp eq i32 %15, 13
  %138 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %137)
  %139 = and i32 %138, %17
  %140 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %139)
  %141 = select i1 %137, i32 %140, i32 %132
  br i1 %18, label %142, label %145

142:                                              ; preds = %136
  %143 = getelementptr inbounds nuw i8, ptr %20, i64 416
  %144 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %138)
  store i32 %144, ptr %143, align 4, !tbaa !3
  br label %145

145:                                              ; preds = %142, %136
  %146 = icmp eq i32 %15, 14
  %147 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %146)
  %148 = and i32 %147, %17
  %149 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %148)
  %150 = select i1 %146, i32 %149, i32 %141
  br i1 %18, label %151, label %154

151:                                              ; preds = %145
  %152 = getelementptr inbounds nuw i8, ptr %20, i64 448
  %153 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %147)
  store i32 %153, ptr %152, align 4, !tbaa !3
  br label %154

154:                                              ; preds = %151, %145
  %155 = icmp eq i32 %15, 15
  %156 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %155)
  %157 = and i32 %156, %17
  %158 = tail call range(i32 0, 32) i32 @llvm.ctpop.i32(i32 %157)
  %159 = select i1 %155, i32 %158, i32 %150
  br i1 %18, label %160, label %163

160:                                              ; preds = %154
  %161 = getelementptr inbounds nuw i8, ptr %20, i64 480
  %162 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %156)
  store i32 %162, ptr %161, align 4, !tbaa !3
  br label %163

163:                                              ; preds = %160, %154
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %164 = shl nuw nsw i32 %15, 3
  %165 = add nuw nsw i32 %164, %5
  %166 = icmp eq i32 %165, 0
  br i1 %166, label %195, label %167

167:                                              ; preds = %163
  %168 = add nuw nsw i32 %5, %164
  %169 = add nsw i32 %168, -1
  %170 = and i32 %5, 7
  %171 = icmp ult i32 %169, 7
  br i1 %171, label %176, label %172

172:                                              ; preds = %167
  %173 = sub nsw i32 %165, %170
  br label %201

174:                                              ; preds = %201
  %175 = icmp eq i32 %170, 0
  br i1 %175, label %195, label %176

176:                                              ; preds = %174, %167
  %177 = phi i32 [ 0, %167 ], [ %252, %174 ]
  %178 = phi i32 [ %159, %167 ], [ %251, %174 ]
  %179 = icmp ne i32 %170, 0
  tail call void @llvm.assume(i1 %179)
  br label %180

180:                                              ; preds = %180, %176
  %181 = phi i32 [ %192, %180 ], [ %177, %176 ]
  %182 = phi i32 [ %191, %180 ], [ %178, %176 ]
  %183 = phi i32 [ %193, %180 ], [ 0, %176 ]
  %184 = lshr i32 %181, 3
  %185 = zext nneg i32 %184 to i64
  %186 = getelementptr inbounds nuw [8 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %185
  %187 = and i32 %181, 7
  %188 = zext nneg i32 %187 to i64
  %189 = getelementptr inbounds nuw i32, ptr %186, i64 %188
  %190 = load i32, ptr %189, align 4, !tbaa !3
  %191 = add nsw i32 %190, %182
  %192 = add nuw nsw i32 %181, 1
  %193 = add i32 %183, 1
  %194 = icmp eq i32 %193, %170
  br i1 %194, label %195, label %180, !llvm.loop !7

195:                                              ; preds = %174, %180, %163
  %196 = phi i32 [ %159, %163 ], [ %251, %174 ], [ %191, %180 ]
  %197 = shl i32 %7, 8
  %198 = add i32 %196, %197
  %199 = zext i32 %198 to i64
  %200 = getelementptr inbounds nuw i32, ptr %1, i64 %199
  store i32 %13, ptr %200, align 4, !tbaa !3
  ret void

201:                                              ; preds = %201, %172
  %202 = phi i32 [ 0, %172 ], [ %252, %201 ]
  %203 = phi i32 [ %159, %172 ], [ %251, %201 ]
  %204 = phi i32 [ 0, %172 ], [ %253, %201 ]
  %205 = lshr exact i32 %202, 3
  %206 = zext nneg i32 %205 to i64
  %207 = getelementptr inbounds nuw [8 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %206
  %208 = load i32, ptr %207, align 4, !tbaa !3
  %209 = add nsw i32 %208, %203
  %210 = lshr exact i32 %202, 3
  %211 = zext nneg i32 %210 to i64
  %212 = getelementptr inbounds nuw [8 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %211
  %213 = getelementptr inbounds nuw i8, ptr %212, i64 4
  %214 = load i32, ptr %213, align 4, !tbaa !3
  %215 = add nsw i32 %214, %209
  %216 = lshr exact i32 %202, 3
  %217 = zext nneg i32 %216 to i64
  %218 = getelementptr inbounds nuw [8 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %217
  %219 = getelementptr inbounds nuw i8, ptr %218, i64 8
  %220 = load i32, ptr %219, align 4, !tbaa !3
  %221 = add nsw i32 %220, %215
  %222 = lshr exact i32 %202, 3
  %223 = zext nneg i32 %222 to i64
  %224 = getelementptr inbounds nuw [8 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %223
  %225 = getelementptr inbounds nuw i8, ptr %224, i64 12
  %226 = load i32, ptr %225, align 4, !tbaa !3
  %227 = add nsw i32 %226, %221
  %228 = lshr exact i32 %202, 3
  %229 = zext nneg i32 %228 to i64
  %230 = getelementptr inbounds nuw [8 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %229
  %231 = getelementptr inbounds nuw i8, ptr %230, i64 16
  %232 = load i32, ptr %231, align 4, !tbaa !3
  %233 = add nsw i32 %232, %227
  %234 = lshr exact i32 %202, 3
  %235 = zext nneg i32 %234 to i64
  %236 = getelementptr inbounds nuw [8 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %235
  %237 = getelementptr inbounds nuw i8, ptr %236, i64 20
  %238 = load i32, ptr %237, align 4, !tbaa !3
  %239 = add nsw i32 %238, %233
  %240 = lshr exact i32 %202, 3
  %241 = zext nneg i32 %240 to i64
  %242 = getelementptr inbounds nuw [8 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %241
  %243 = getelementptr inbounds nuw i8, ptr %242, i64 24
  %244 = load i32, ptr %243, align 4, !tbaa !3
  %245 = add nsw i32 %244, %239
  %246 = lshr exact i32 %202, 3
  %247 = zext nneg i32 %246 to i64
  %248 = getelementptr inbounds nuw [8 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13radix_scatterE6counts to ptr), i64 %247
  %249 = getelementptr inbounds nuw i8, ptr %248, i64 28
  %250 = load i32, ptr %249, align 4, !tbaa !3
  %251 = add nsw i32 %250, %245
  %252 = add nuw nsw i32 %202, 8
  %253 = add i32 %204, 8
  %254 = icmp eq i32 %253, %173
  br i1 %254, label %174, label %201, !llvm.loop !9
}

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.vote.ballot.sync(i32, i1) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #2

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #5

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90a" "target-features"="+ptx87,+sm_90a" "uniform-work-group-size"="true" }
attributes #1 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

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
!8 = !{!"llvm.loop.unroll.disable"}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}

; Threading the second branch through the middle block would give each side its own barrier. LLVM does that to assembly
; that is not marked convergent.
; RUN: opt -S -passes=simplifycfg %s | grep 'bar.sync 0' | count 2
; RUN: %ferry compile -mcpu=sm_90 --optimize --emit=llvm %s | grep 'bar.sync 0' | count 1

define ptx_kernel void @k(ptr %p, i1 %c) {
entry:
  br i1 %c, label %before, label %middle
before:
  store volatile i32 1, ptr %p
  br label %middle
middle:
  %again = phi i1 [ true, %before ], [ false, %entry ]
  call void asm sideeffect "bar.sync 0;", "~{memory}"()
  br i1 %again, label %after, label %done
after:
  store volatile i32 2, ptr %p
  br label %done
done:
  ret void
}

; llc's command line: its spellings, its harmless flags, and its name for the output.
; RUN: rm -rf %t && mkdir %t && cp %s %t/in.ll
; RUN: ferry-llc -O=3 --mtriple nvptx64-nvidia-cuda -mcpu sm_90a -mattr=+sm_90a,+ptx83 -filetype=asm \
; RUN:   -relocation-model=pic -asm-verbose=false -verify-machineinstrs --nvptx-short-ptr=true %t/in.ll
; RUN: FileCheck %s < %t/in.s
; RUN: echo '-mcpu=sm_90a -mattr=+ptx83' > %t/flags
; RUN: ferry-llc @%t/flags < %s | FileCheck %s
; CHECK: .version 8.3
; CHECK: .target sm_90a
; CHECK: .entry k

; RUN: ferry-llc %s -o - | FileCheck %s --check-prefix=DEFAULT
; DEFAULT: .target sm_75

; RUN: not ferry-llc -filetype=obj -stop-after=isel %s 2>&1 | FileCheck %s --check-prefix=REFUSED
; REFUSED: error: unknown flag '-stop-after=isel'
; REFUSED: error: bad value in '-filetype=obj'

define ptx_kernel void @k() { ret void }

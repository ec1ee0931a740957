; A long struct type that is repeated is parsed only once. The module must be the one that LLVM reads from the same text,
; also where such a type only seems to stand.
; RUN: %ferry compile --emit=llvm %s | grep -v '^target\|^; \|^source\|^$' > %t.ferry
; RUN: opt -S %s | grep -v '^target\|^; \|^source\|^$' | diff - %t.ferry

%named = type { float, float, float, float }
%other = type
  { float, float, float, float }

; A lone " in a comment.
@string = global [30 x i8] c"{ float, float, float, float }"
@packed = global <{ float, float, float, float }> zeroinitializer
@values = global { float, float, float, float } { float 1.0, float 2.0, float 3.0, float 4.0 }
@again = global { float, float, float, float } { float 1.0, float 2.0, float 3.0, float 4.0 }
@nested = global { %named, %other, [2 x { float, float, float, float }] } zeroinitializer

define { float, float, float, float }@f({ float, float, float, float }%in, ptr %p) {
  %x = extractvalue { float, float, float, float } %in, 1
  %y = call { float, float, float, float } asm "{ float, float, float, float }", "=f,=f,=f,=f,f"(float %x)
  %z = load { float, float, float, double }, ptr %p
  store { float, float, float, double } %z, ptr %p
  ret { float, float, float, float } %y
}

/* A lone " here too. */
@late = global [30 x i8] c"{ float, float, float, float }"

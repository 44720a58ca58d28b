; REQUIRES: x86-registered-target, ir-input
; RUN: not %rflang --target=x86_64-linux-gnu -c %s -o refused.o 2>&1 | FileCheck %s
; RUN: test ! -e refused.o
; RUN: %rflang --target=x86_64-linux-gnu -march=haswell -c %s
; CHECK: error: {{.*}}'growth' calls '_ZGVdN4v_exp' with a vector of 256 bits, for which its processor has no register

declare <4 x double> @_ZGVdN4v_exp(<4 x double>)

define void @growth(ptr %x) {
  %argument = load <4 x double>, ptr %x
  %result = call <4 x double> @_ZGVdN4v_exp(<4 x double> %argument)
  store <4 x double> %result, ptr %x
  ret void
}
